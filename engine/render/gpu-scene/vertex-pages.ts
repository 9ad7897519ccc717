import { GpuBuffer } from '../../gpu/buffer.js';
import type { Collectable, Collector } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import { VertexArray, type VertexAttribute } from '../../gpu/vertex-array.js';
import type { DetailLevel, Geometry } from '../../resources/geometry.js';

/** In the order of their locations in mesh/vertex-stage.glsl. */
export const ATTRIBUTES = [
  'positions',
  'normals',
  'uvs',
  'colors',
  'tangents',
  'uvs2',
  'joints',
  'weights',
] as const;

/** The most vertices that 16-bit indices can address, since 0xffff is the primitive restart index. */
const MOST_NARROW_VERTICES = 0xffff;
/** Each page takes a draw call, and is uploaded whole when it grows. */
const PAGE_VERTICES = 2 ** 18;

/** The component count of each attribute, or 0 where the geometry lacks it. */
function layoutOf(geometry: Geometry): number[] {
  return ATTRIBUTES.map((name) => (geometry[name]?.length ?? 0) / geometry.vertexCount);
}

interface IndexRange {
  /** Without them, the vertices are taken in order. */
  readonly indices: ArrayLike<number> | undefined;
  readonly count: number;
  first: number;
  isUploaded: boolean;
}

/** Where a geometry lies in a page. */
export interface Placement {
  page: VertexPage;
  readonly geometry: Geometry;
  firstVertex: number;
  /** Its own indices, then those of its automatic levels of detail. */
  ranges: IndexRange[];
  isUploaded: boolean;
  /** How many times its changes have been sent. */
  edits: number;
}

/** A vertex and an index buffer that geometries of one layout share, so that they can be drawn with no rebinding. */
class VertexPage {
  readonly layout: readonly number[];
  /** Its number among the shared pages, from 1, by which draws are sorted. It is 0 for a page of one geometry. */
  readonly sortIndex: number;
  /** Both are replaced when it grows or is compacted. */
  vertexArray: VertexArray | null = null;
  indices: GpuBuffer | null = null;
  readonly placements = new Set<Placement>();
  /** Whether any of its geometries has been edited since the last sweep. */
  wasEdited = false;
  /** Collector sweeps since a geometry was added or removed. */
  quietSweeps = 0;
  /** Where the next geometry would start. */
  vertexEnd = 0;
  #indexEnd = 0;
  readonly #device: Device;
  #vertices: GpuBuffer | null = null;
  #attributes: VertexAttribute[] = [];
  #vertexRoom = 0;
  #indexRoom = 0;
  #liveVertices = 0;

  /** The page takes its layout from `first`, which the caller then adds. */
  constructor(device: Device, first: Geometry, sortIndex: number) {
    this.#device = device;
    this.layout = layoutOf(first);
    this.sortIndex = sortIndex;
  }

  get isEmpty(): boolean {
    return this.placements.size === 0;
  }

  /** Whether its indices take 32 bits. */
  get wide(): boolean {
    return this.#vertexRoom > MOST_NARROW_VERTICES;
  }

  /** The fraction of its vertices that belonged to removed geometries. */
  get holes(): number {
    return 1 - this.#liveVertices / this.vertexEnd;
  }

  /** The fraction of its indices that nothing uses any more. */
  get indexHoles(): number {
    const ranges = [...this.placements].flatMap((placement) => placement.ranges);
    return 1 - ranges.reduce((sum, { count }) => sum + count, 0) / this.#indexEnd;
  }

  /** The geometry can be drawn after the next {@link upload}. */
  add(placement: Placement): void {
    placement.page = this;
    placement.isUploaded = false;
    this.#append(placement);
    this.placements.add(placement);
    this.#liveVertices += placement.geometry.vertexCount;
    this.quietSweeps = 0;
  }

  remove(placement: Placement): void {
    this.placements.delete(placement);
    this.#liveVertices -= placement.geometry.vertexCount;
    this.quietSweeps = 0;
    if (this.isEmpty) this.#freeBuffers();
  }

  /** Uploads the geometries that are new, until it has sent `mostVertices`. Returns whether that was all. */
  upload(mostVertices = Infinity): boolean {
    if (this.isEmpty) return true;
    if (this.vertexEnd > this.#vertexRoom) this.#grow();
    if (this.#indexEnd > this.#indexRoom) this.#growIndices();
    for (const placement of this.placements) {
      if (mostVertices <= 0) return false;
      if (placement.ranges.some(({ isUploaded }) => !isUploaded))
        mostVertices -= placement.geometry.vertexCount;
      if (!placement.isUploaded)
        for (const attribute of this.#attributes) this.#writeAttribute(placement, attribute);
      placement.isUploaded = true;
      for (const range of placement.ranges) {
        if (!range.isUploaded) this.#writeIndices(placement, range, 0, range.count);
        range.isUploaded = true;
      }
    }
    return true;
  }

  /** Replaces a geometry's levels of detail. They can be drawn after the next {@link upload}. */
  setLevels(placement: Placement, levels: readonly DetailLevel[]): void {
    placement.ranges = [
      placement.ranges[0],
      ...levels.map(({ indices }) => rangeOf(indices, indices.length)),
    ];
    for (const range of placement.ranges.slice(1)) this.#appendIndices(range);
  }

  uploadChanges(placement: Placement, sinceVersion: number): void {
    if (!placement.isUploaded) return;
    placement.edits++;
    this.wasEdited = true;
    const { geometry } = placement;
    for (const attribute of this.#attributes) {
      for (const { start, end } of geometry._changedSince(ATTRIBUTES[attribute.location], sinceVersion))
        this.#writeAttribute(placement, attribute, start, end);
    }
    for (const { start, end } of geometry._changedSince('indices', sinceVersion))
      this.#writeIndices(placement, placement.ranges[0], start, end);
  }

  /** Removes the holes. That moves geometries, so it must not run while a draw list waits to be drawn. */
  compact(): void {
    this.vertexEnd = this.#indexEnd = 0;
    for (const placement of this.placements) this.#append(placement);
    this.#freeBuffers();
    this.upload();
  }

  #append(placement: Placement): void {
    placement.firstVertex = this.vertexEnd;
    this.vertexEnd += placement.geometry.vertexCount;
    if (isIndexed(placement.geometry)) for (const range of placement.ranges) this.#appendIndices(range);
  }

  #appendIndices(range: IndexRange): void {
    range.first = this.#indexEnd;
    range.isUploaded = false;
    this.#indexEnd += range.count;
  }

  /** The first allocation is an exact fit. Later ones grow by half. */
  #grow(): void {
    const vertexRoom = Math.max(this.vertexEnd, Math.min(Math.ceil(1.5 * this.#vertexRoom), PAGE_VERTICES));
    this.#freeBuffers();
    let bytes = 0;
    this.layout.forEach((size, location) => {
      if (size > 0) this.#attributes.push({ location, size, byteOffset: bytes });
      bytes += 4 * size * vertexRoom;
    });
    this.#vertices = new GpuBuffer(this.#device, 'vertex', bytes);
    this.vertexArray = new VertexArray(this.#device, this.#vertices, this.#attributes);
    this.#vertexRoom = vertexRoom;
  }

  #growIndices(): void {
    const inProportion = (this.#indexEnd * this.#vertexRoom) / this.vertexEnd;
    this.#indexRoom = Math.ceil(Math.max(inProportion, 1.5 * this.#indexRoom));
    this.indices?.destroy();
    this.indices = new GpuBuffer(this.#device, 'index', (this.wide ? 4 : 2) * this.#indexRoom);
    for (const { ranges } of this.placements) for (const range of ranges) range.isUploaded = false;
  }

  #freeBuffers(): void {
    this.vertexArray?.destroy();
    this.#vertices?.destroy();
    this.indices?.destroy();
    this.vertexArray = this.#vertices = this.indices = null;
    this.#attributes = [];
    this.#vertexRoom = this.#indexRoom = 0;
    for (const placement of this.placements) placement.isUploaded = false;
  }

  #writeAttribute(placement: Placement, attribute: VertexAttribute, start?: number, end?: number): void {
    const { location, size, byteOffset } = attribute;
    const numbers = placement.geometry[ATTRIBUTES[location]]!;
    this.#vertices!.write(byteOffset + 4 * size * placement.firstVertex, numbers, start, end);
  }

  /** WebGL2 has no base vertex, so it is added to the indices. */
  #writeIndices(
    { firstVertex }: Placement,
    { indices, first }: IndexRange,
    start: number,
    end: number,
  ): void {
    const moved = this.wide ? new Uint32Array(end - start) : new Uint16Array(end - start);
    for (let i = start; i < end; i++) moved[i - start] = firstVertex + (indices ? indices[i] : i);
    this.indices!.write((first + start) * moved.BYTES_PER_ELEMENT, moved);
  }
}

/** A larger geometry gains little from sharing, and would leave much of a page unused. */
const MOST_SHARED_VERTICES = PAGE_VERTICES / 4;
/** A driver may copy a whole buffer to change part of it, so a geometry with so many edits gets a page of its own. */
const EDITS_TO_BE_DYNAMIC = 16;
/**
 * Compacting uploads the whole page, so one with small holes is compacted only once it has not changed for
 * this many sweeps.
 */
const SWEEPS_TO_SETTLE = 4;

const VERTICES_AT_A_TIME = 8192;

/** Finds a page for each geometry that is too large for the vertex-pulling buffer. */
export class VertexPages implements Collectable {
  readonly #device: Device;
  /** By `sortIndex`. Index 0 stands for all the pages that are not shared. */
  readonly #shared: (VertexPage | null)[] = [null];
  readonly #waiting = new Set<VertexPage>();
  /** Those in which levels of detail have been replaced since the last sweep. */
  readonly #withOldLevels = new Set<VertexPage>();

  constructor(device: Device, collector: Collector) {
    this.#device = device;
    collector.watch(this);
    // Defaults for attributes that a geometry lacks: a zero normal and tangent, UV (0, 0), and white.
    ATTRIBUTES.forEach((name, location) => {
      device.setAttributeDefault(location, name === 'colors' ? 1 : 0);
    });
  }

  /** Every page's `sortIndex` is below this. */
  get pageCount(): number {
    return this.#shared.length;
  }

  add(geometry: Geometry): Placement {
    const page = canShare(geometry)
      ? this.#sharedPageFor(geometry)
      : new VertexPage(this.#device, geometry, 0);
    this.#waiting.add(page);
    const own = rangeOf(geometry.indices, geometry.indices?.length ?? geometry.vertexCount);
    const placement = { page, geometry, firstVertex: 0, ranges: [own], isUploaded: false, edits: 0 };
    page.add(placement);
    return placement;
  }

  setLevels(placement: Placement, levels: readonly DetailLevel[]): void {
    if (placement.ranges.length > 1) this.#withOldLevels.add(placement.page);
    placement.page.setLevels(placement, levels);
    this.#waiting.add(placement.page);
  }

  /** Uploads all additions together, so that each page grows only once. */
  upload(): void {
    if (this.#waiting.size === 0) return;
    for (const page of this.#waiting) page.upload();
    this.#waiting.clear();
  }

  /** Uploads a few of the additions, and returns whether there were any. */
  uploadSome(): boolean {
    const [page] = this.#waiting;
    if (page?.upload(VERTICES_AT_A_TIME)) this.#waiting.delete(page);
    return !!page;
  }

  /** It runs between frames, when geometries may be moved. */
  freeIdle(): void {
    for (const page of this.#withOldLevels) if (!page.isEmpty && page.indexHoles > 0.5) page.compact();
    this.#withOldLevels.clear();
    for (let sortIndex = 1; sortIndex < this.#shared.length; sortIndex++) {
      const page = this.#shared[sortIndex];
      if (!page) continue;
      if (page.wasEdited) this.#moveOutDynamic(page);
      const settledHoles = page.wide ? 0.125 : 0;
      const toleratedHoles = ++page.quietSweeps < SWEEPS_TO_SETTLE ? 0.5 : settledHoles;
      if (page.isEmpty) this.#shared[sortIndex] = null;
      else if (page.holes > toleratedHoles) page.compact();
    }
  }

  #moveOutDynamic(page: VertexPage): void {
    page.wasEdited = false;
    for (const placement of page.placements) {
      if (placement.edits < EDITS_TO_BE_DYNAMIC) continue;
      page.remove(placement);
      new VertexPage(this.#device, placement.geometry, 0).add(placement);
      placement.page.upload();
    }
  }

  #sharedPageFor(geometry: Geometry): VertexPage {
    const layout = layoutOf(geometry);
    const fitting = this.#shared.find(
      (page) =>
        page &&
        page.vertexEnd + geometry.vertexCount <= PAGE_VERTICES &&
        page.layout.every((size, location) => size === layout[location]),
    );
    if (fitting) return fitting;
    const free = this.#shared.indexOf(null, 1);
    const sortIndex = free < 0 ? this.#shared.length : free;
    return (this.#shared[sortIndex] = new VertexPage(this.#device, geometry, sortIndex));
  }
}

/** Morph targets are indexed by `gl_VertexID`, so a geometry that has them must start at vertex 0. */
function canShare({ mode, morphTargets, vertexCount }: Geometry): boolean {
  return mode === 'triangles' && morphTargets.length === 0 && vertexCount <= MOST_SHARED_VERTICES;
}

/** Triangles always have indices on the GPU, so that they can share a page and a multi-draw. */
function isIndexed({ indices, mode }: Geometry): boolean {
  return !!indices || mode === 'triangles';
}

/** It counts as uploaded until it is given a place in the index buffer. */
function rangeOf(indices: ArrayLike<number> | undefined, count: number): IndexRange {
  return { indices, count, first: 0, isUploaded: true };
}
