import { GpuBuffer } from '../../gpu/buffer.js';
import type { Device, IndexRange } from '../../gpu/device.js';
import { VertexArray, type VertexAttribute } from '../../gpu/vertex-array.js';
import type { Geometry } from '../../resources/geometry.js';
import { Faces } from '../batching/faces.js';
import type { CornerPool } from '../tables/corner-pool.js';
import { TableTexture } from '../tables/table-texture.js';

/** In the order of their locations in mesh/vertex-stage.glsl. */
const ATTRIBUTES = [
  'positions',
  'normals',
  'uvs',
  'colors',
  'tangents',
  'uvs2',
  'joints',
  'weights',
] as const;

/** A shape that keeps changing is not analysed for an exact order of faces, unless it is this small. */
const QUICKLY_ANALYSED_TRIANGLES = 128;
const USES_TO_SETTLE = 60;

/** Gives the attributes that a geometry may lack their values: no normal or tangent, UV (0, 0), white. */
export function setAttributeDefaults(device: Device): void {
  ATTRIBUTES.forEach((name, location) => {
    const value = name === 'colors' ? 1 : 0;
    device.setAttributeDefault(location, value, value, value, value);
  });
}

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

/** A geometry in vertex buffers, for instanced draws. */
class GeometryBuffers {
  readonly vertexArray: VertexArray;
  readonly indices: IndexRange | null;
  readonly morphs: TableTexture | null;
  readonly #vertices: GpuBuffer;
  readonly #attributes: VertexAttribute[] = [];

  constructor(device: Device, geometry: Geometry) {
    let bytes = 0;
    ATTRIBUTES.forEach((name, location) => {
      const array = geometry[name];
      if (!array) return;
      this.#attributes.push({ location, size: array.length / geometry.vertexCount, byteOffset: bytes });
      bytes += array.byteLength;
    });
    this.#vertices = new GpuBuffer(device, 'vertex', bytes);
    for (const { location, byteOffset } of this.#attributes) {
      this.#vertices.write(byteOffset, geometry[ATTRIBUTES[location]]!);
    }
    this.vertexArray = new VertexArray(device, this.#vertices, this.#attributes);
    this.morphs = geometry.morphTargets.length > 0 ? uploadMorphs(device, geometry) : null;
    const { indices } = geometry;
    this.indices = indices
      ? {
          buffer: new GpuBuffer(device, 'index', indices.byteLength),
          wide: indices instanceof Uint32Array,
          first: 0,
        }
      : null;
    this.indices?.buffer.write(0, indices!);
  }

  uploadChanges(geometry: Geometry, sinceVersion: number): void {
    for (const { location, byteOffset } of this.#attributes) {
      const name = ATTRIBUTES[location];
      const changed = geometry._changedSince(name, sinceVersion);
      if (changed) this.#vertices.write(byteOffset, geometry[name]!, changed.start, changed.end);
    }
    const changed = geometry._changedSince('indices', sinceVersion);
    if (changed) this.indices!.buffer.write(0, geometry.indices!, changed.start, changed.end);
  }

  destroy(): void {
    this.vertexArray.destroy();
    this.#vertices.destroy();
    this.morphs?.destroy();
    this.indices?.buffer.destroy();
  }
}

/** A geometry on the GPU: in the corner pool if it is small, otherwise in buffers, and nowhere if it is empty. */
export class GpuGeometry {
  readonly geometry: Geometry;
  /** Its first corner in the pool, or -1. */
  readonly firstCorner: number;
  readonly buffers: GeometryBuffers | null;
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

  constructor(device: Device, pool: CornerPool, geometry: Geometry) {
    this.geometry = geometry;
    this.#pool = pool;
    this.#version = geometry._version;
    this.triangleCount = geometry.triangleCount;
    this.hasNormals = !!geometry.normals;
    this.cornerCount = geometry.indices?.length ?? geometry.vertexCount;
    this.firstCorner = pool.add(geometry);
    this.cornerWord = this.firstCorner < 0 ? 0 : this.cornerWordOf(0, geometry.triangleCount);
    this.buffers =
      this.firstCorner < 0 && this.cornerCount > 0 ? new GeometryBuffers(device, geometry) : null;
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
    this.buffers?.uploadChanges(geometry, this.#version);
    this.#version = geometry._version;
    return this;
  }

  destroy(): void {
    if (this.firstCorner >= 0) this.#pool.remove(this.geometry, this.firstCorner);
    this.buffers?.destroy();
  }
}
