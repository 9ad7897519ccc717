import type { Device } from '../../gpu/device.js';
import type { Geometry } from '../../resources/geometry.js';
import { Faces } from '../../features/transparency/faces.js';
import type { Renderer } from '../view/renderer.js';
import type { CornerPool } from './pulling-buffer.js';
import { TableTexture } from './table.js';
import type { Placement } from './vertex-pages.js';

/** A shape that keeps changing is not analysed for an exact order of faces, unless it is this small. */
const QUICKLY_ANALYSED_TRIANGLES = 128;
const USES_TO_SETTLE = 60;

/** As mesh/pose.glsl reads them. */
function uploadMorphs(device: Device, { morphTargets, vertexCount }: Geometry): TableTexture {
  const table = new TableTexture(device);
  const texels = 3 * vertexCount;
  table.reserve(texels * morphTargets.length);
  morphTargets.forEach(({ positions, normals, tangents }, target) => {
    const floats = new Float32Array(4 * texels);
    [positions, normals, tangents].forEach((steps, part) => {
      steps?.forEach((step, i) => (floats[12 * Math.floor(i / 3) + 4 * part + (i % 3)] = step));
    });
    table.write(texels * target, texels * (target + 1), new Int32Array(floats.buffer), 0);
  });
  return table;
}

/** A geometry on the GPU: in the corner pool if it is small, otherwise in a page, and nowhere if it is empty. */
export class GpuGeometry {
  readonly geometry: Geometry;
  /** Its first corner in the pool, or -1. */
  readonly firstCorner: number;
  readonly placement: Placement | null;
  readonly morphs: TableTexture | null;
  readonly triangleCount: number;
  readonly hasNormals: boolean;
  /** How many vertices one draw of it takes. */
  readonly cornerCount: number;
  /** The second word of an entry that draws all of it. */
  readonly cornerWord: number;
  readonly #pool: CornerPool;
  #version: number;
  #faces: Faces | null = null;
  #steadyUses = USES_TO_SETTLE;

  constructor({ device, corners: pool, pages }: Renderer, geometry: Geometry) {
    this.geometry = geometry;
    this.#pool = pool;
    this.#version = geometry._version;
    this.triangleCount = geometry.triangleCount;
    this.hasNormals = !!geometry.normals;
    this.cornerCount = geometry.indices?.length ?? geometry.vertexCount;
    this.firstCorner = pool.add(geometry);
    this.cornerWord = this.firstCorner < 0 ? 0 : this.cornerWordOf(0, geometry.triangleCount);
    const isPaged = this.firstCorner < 0 && this.cornerCount > 0;
    this.morphs = isPaged && geometry.morphTargets.length > 0 ? uploadMorphs(device, geometry) : null;
    this.placement = isPaged ? pages.add(geometry) : null;
  }

  /** What ordering its triangles takes, which is worked out only for geometries that need it. */
  get faces(): Faces {
    const { geometry } = this;
    const exact = this.#steadyUses >= USES_TO_SETTLE || geometry.triangleCount <= QUICKLY_ANALYSED_TRIANGLES;
    if (this.#faces?.shapeVersion !== geometry._shapeVersion || (exact && !this.#faces.exact)) {
      this.#faces = new Faces(geometry, exact);
    }
    return this.#faces;
  }

  /** Tells mesh/vertex-stage.glsl where some of its triangles lie in the pool, and if they have colours. */
  cornerWordOf(firstTriangle: number, triangles: number): number {
    return ((this.firstCorner + 3 * firstTriangle) << 8) | (this.geometry.colors ? 128 : 0) | triangles;
  }

  /** Notes that a view draws it in order. */
  countUse(): void {
    if (this.#steadyUses < USES_TO_SETTLE) this.#steadyUses++;
  }

  sync(): this {
    const { geometry } = this;
    if (this.#version === geometry._version) return this;
    if (this.#faces?.shapeVersion !== geometry._shapeVersion) this.#steadyUses = 0;
    if (this.firstCorner >= 0) this.#pool.write(geometry, this.firstCorner);
    this.placement?.page.uploadChanges(this.placement, this.#version);
    this.#version = geometry._version;
    return this;
  }

  destroy(): void {
    if (this.firstCorner >= 0) this.#pool.remove(this.geometry, this.firstCorner);
    this.placement?.page.remove(this.placement);
    this.morphs?.destroy();
  }
}
