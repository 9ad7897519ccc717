import { GpuCache, type Collector } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { DetailLevel, Geometry } from '../../resources/geometry.js';
import { PullingBuffer } from './pulling-buffer.js';
import type { TableTexture } from './table.js';
import { VertexPages, type Placement } from './vertex-pages.js';

/** A texture that the meshes of one geometry are drawn with, and that lives as long as the geometry is on the GPU. */
export interface GeometryTable {
  readonly sampler: string;
  readonly table: TableTexture;
}

const errorAsFloat = /* @__PURE__ */ new Float32Array(1);
const errorAsInt = /* @__PURE__ */ new Int32Array(errorAsFloat.buffer);

/** The geometries of one engine on the GPU. */
export class GeometryCache extends GpuCache<Geometry, GpuGeometry> {
  readonly pulled: PullingBuffer;
  readonly pages: VertexPages;

  constructor(device: Device, collector: Collector, tablesOf: (geometry: Geometry) => GeometryTable[]) {
    super(collector, (geometry) => new GpuGeometry(geometry, this, tablesOf));
    this.pulled = new PullingBuffer(device);
    this.pages = new VertexPages(device, collector);
  }

  /** Sends what has been added or edited. */
  upload(): void {
    this.pulled.table.upload();
    this.pages.upload();
  }
}

/** A geometry on the GPU: in the vertex-pulling buffer if it is small, otherwise in a page, and nowhere if it is empty. */
export class GpuGeometry {
  readonly geometry: Geometry;
  /** Its first vertex in the vertex-pulling buffer, or -1. */
  readonly firstPulled: number;
  /** The pull range of all its triangles (see {@link pullRangeOf}), or 0. */
  readonly pullRange: number;
  readonly placement: Placement | null;
  readonly bindings: Bindings | null = null;
  readonly triangleCount: number;
  readonly hasNormals: boolean;
  /** How many indices, or else vertices, one draw of it takes. */
  readonly elementCount: number;
  /** The automatic levels of detail that are in its page. Level 0 is the geometry itself, and is not among them. */
  levels: readonly DetailLevel[] = [];
  readonly #pulled: PullingBuffer;
  readonly #pages: VertexPages;
  readonly #tables: GeometryTable[];
  #version: number;

  constructor(
    geometry: Geometry,
    { pulled, pages }: GeometryCache,
    tablesOf: (geometry: Geometry) => GeometryTable[],
  ) {
    this.geometry = geometry;
    this.#pulled = pulled;
    this.#pages = pages;
    this.#version = geometry._version;
    this.triangleCount = geometry.triangleCount;
    this.hasNormals = !!geometry.normals;
    this.elementCount = geometry.indices?.length ?? geometry.vertexCount;
    this.firstPulled = pulled.add(geometry);
    this.pullRange = this.firstPulled < 0 ? 0 : this.pullRangeOf(0, geometry.triangleCount);
    const isPaged = this.firstPulled < 0 && this.elementCount > 0;
    this.#tables = isPaged ? tablesOf(geometry) : [];
    for (const { sampler, table } of this.#tables) (this.bindings ??= {})[sampler] = table;
    this.placement = isPaged ? pages.add(geometry) : null;
  }

  /** Whether its meshes need no vertex code for pulling, poses or sprites. */
  get isStatic(): boolean {
    const { joints, morphTargets, _isOfSprite: isOfSprite } = this.geometry;
    return this.firstPulled < 0 && !joints && morphTargets.length === 0 && !isOfSprite;
  }

  /**
   * Packs a pull range for mesh/vertex-stage.glsl: the first vertex in the vertex-pulling buffer, a flag for
   * vertex colours, and a triangle count.
   */
  pullRangeOf(firstTriangle: number, triangles: number): number {
    return ((this.firstPulled + 3 * firstTriangle) << 8) | (this.geometry.colors ? 128 : 0) | triangles;
  }

  trianglesAt(level: number): number {
    return level === 0 ? this.triangleCount : this.levels[level - 1].indices.length / 3;
  }

  /** A level's error as the bits of a float, for the entries of a draw list. */
  errorBitsAt(level: number): number {
    if (level === 0) return 0;
    errorAsFloat[0] = this.levels[level - 1].error;
    return errorAsInt[0];
  }

  sync(): this {
    const { geometry } = this;
    if (this.placement && this.levels !== geometry._levels)
      this.#pages.setLevels(this.placement, (this.levels = geometry._levels));
    if (this.#version === geometry._version) return this;
    if (this.firstPulled >= 0) this.#pulled.write(geometry, this.firstPulled);
    this.placement?.page.uploadChanges(this.placement, this.#version);
    this.#version = geometry._version;
    return this;
  }

  destroy(): void {
    if (this.firstPulled >= 0) this.#pulled.remove(this.geometry, this.firstPulled);
    this.placement?.page.remove(this.placement);
    for (const { table } of this.#tables) table.destroy();
  }
}
