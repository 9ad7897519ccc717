import { GpuBuffer } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import { VertexArray, type VertexAttribute } from '../../gpu/vertex-array.js';
import type { Geometry } from '../../resources/geometry.js';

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

/** What 16-bit indices can address, since the highest of them restarts a primitive. */
export const PAGE_VERTICES = 0xffff;

/** The numbers in each attribute of a vertex, or 0 where it has none. */
export function layoutOf(geometry: Geometry): number[] {
  return ATTRIBUTES.map((name) => (geometry[name]?.length ?? 0) / geometry.vertexCount);
}

/** Where a geometry lies in a page. */
export interface Placement {
  page: VertexPage;
  readonly geometry: Geometry;
  firstVertex: number;
  firstIndex: number;
  isUploaded: boolean;
  /** How many times its changes have been sent. */
  edits: number;
}

/** The vertices and indices of geometries with one layout, which can then be drawn with no change of buffers. */
export class VertexPage {
  readonly layout: readonly number[];
  /** Its number among the pages that are shared, from 1, or 0 if it is for one geometry alone. */
  readonly lane: number;
  /** Whether its indices take 32 bits. */
  readonly wide: boolean;
  /** Both are replaced when it grows or is packed. */
  vertexArray: VertexArray | null = null;
  indices: GpuBuffer | null = null;
  readonly placements = new Set<Placement>();
  /** Whether any of its geometries has been edited since the last sweep. */
  wasEdited = false;
  /** Sweeps since a geometry came or went. */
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

  /** It is laid out like `first`, which the caller then adds. */
  constructor(device: Device, first: Geometry, lane: number) {
    this.#device = device;
    this.layout = layoutOf(first);
    this.lane = lane;
    this.wide = first.vertexCount > PAGE_VERTICES;
  }

  get isEmpty(): boolean {
    return this.placements.size === 0;
  }

  /** The share of it that geometries have left behind. */
  get holes(): number {
    return 1 - this.#liveVertices / this.vertexEnd;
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

  /** Sends the geometries that are new. Those that were there keep their places. */
  upload(): void {
    if (this.isEmpty) return;
    if (this.vertexEnd > this.#vertexRoom || this.#indexEnd > this.#indexRoom) this.#grow();
    for (const placement of this.placements) {
      if (placement.isUploaded) continue;
      const { geometry } = placement;
      for (const attribute of this.#attributes) this.#writeAttribute(placement, attribute);
      if (geometry.indices) this.#writeIndices(placement, 0, geometry.indices.length);
      placement.isUploaded = true;
    }
  }

  uploadChanges(placement: Placement, sinceVersion: number): void {
    if (!placement.isUploaded) return;
    placement.edits++;
    this.wasEdited = true;
    const { geometry } = placement;
    for (const attribute of this.#attributes) {
      const changed = geometry._changedSince(ATTRIBUTES[attribute.location], sinceVersion);
      if (changed) this.#writeAttribute(placement, attribute, changed.start, changed.end);
    }
    const changed = geometry._changedSince('indices', sinceVersion);
    if (changed) this.#writeIndices(placement, changed.start, changed.end);
  }

  /** Closes the holes. It moves geometries, so no draw list that is already built may be drawn after it. */
  pack(): void {
    this.vertexEnd = this.#indexEnd = 0;
    for (const placement of this.placements) this.#append(placement);
    this.#freeBuffers();
    this.upload();
  }

  #append(placement: Placement): void {
    placement.firstVertex = this.vertexEnd;
    placement.firstIndex = this.#indexEnd;
    this.vertexEnd += placement.geometry.vertexCount;
    this.#indexEnd += placement.geometry.indices?.length ?? 0;
  }

  /** A page that is filled at once is an exact fit. One that is added to grows by half. */
  #grow(): void {
    const vertexRoom = Math.max(this.vertexEnd, Math.min(Math.ceil(1.5 * this.#vertexRoom), PAGE_VERTICES));
    const indexRoom = Math.ceil((this.#indexEnd * vertexRoom) / this.vertexEnd);
    this.#freeBuffers();
    let bytes = 0;
    this.layout.forEach((size, location) => {
      if (size > 0) this.#attributes.push({ location, size, byteOffset: bytes });
      bytes += 4 * size * vertexRoom;
    });
    this.#vertices = new GpuBuffer(this.#device, 'vertex', bytes);
    this.vertexArray = new VertexArray(this.#device, this.#vertices, this.#attributes);
    if (indexRoom > 0) this.indices = new GpuBuffer(this.#device, 'index', (this.wide ? 4 : 2) * indexRoom);
    this.#vertexRoom = vertexRoom;
    this.#indexRoom = indexRoom;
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
  #writeIndices({ geometry, firstVertex, firstIndex }: Placement, start: number, end: number): void {
    const indices = geometry.indices!;
    const moved = this.wide ? new Uint32Array(end - start) : new Uint16Array(end - start);
    for (let i = start; i < end; i++) moved[i - start] = indices[i] + firstVertex;
    this.indices!.write((firstIndex + start) * moved.BYTES_PER_ELEMENT, moved);
  }
}
