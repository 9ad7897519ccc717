import * as vec3 from 'gl-matrix/esm/vec3.js';
import fragmentSource from '../../shaders/nodes/billboard-fragment.glsl';
import vertexSource from '../../shaders/nodes/billboard-vertex.glsl';
import { grown } from '../core/growable.js';
import { createPipeline, type Pipeline } from '../gpu/pipeline.js';
import type { GpuTexture } from '../gpu/texture.js';
import { GpuCache } from '../render/cache/gpu-cache.js';
import { assemble } from '../render/programs/assemble.js';
import { Revision, type Recipe } from '../render/programs/shader.js';
import type { Renderer } from '../render/renderer.js';
import { MirroredTable } from '../render/tables/mirrored-table.js';
import type { ViewFrame } from '../render/view-frame.js';
import type { BillboardLight } from './billboard-light.js';
import { reflects, WIDEST_SUPPORT } from './find-ground.js';
import type { Ground } from './grounds.js';

/** As in billboard-vertex.glsl. */
const TEXELS_PER_BILLBOARD = 4;
const VERTICES_PER_BILLBOARD = 6 * 8;
/** When meshes have come or gone, so many lamps a view look for their ground again. */
const SEARCHES_PER_VIEW = 8;
/** In radians: GGX is down to a 200th of its peak at 3.6 alpha; maps tilt normals; and the most that is drawn. */
const LOBE_WIDTH = 3.6;
const SMOOTH_TILT = 0.06;
const MAPPED_TILT = 0.4;
const MOST_TILT = 0.7;
const NO_LIMIT = 1e30;

const position = /* @__PURE__ */ new Float64Array(3);
const offset = /* @__PURE__ */ new Float64Array(3);

/** Draws the reflections of all of a view's billboard lights at once. */
export class BillboardDrawer {
  readonly #revision: Revision;
  readonly #tables: GpuCache<ViewFrame, MirroredTable>;
  readonly #textures: Record<string, GpuTexture> = {};
  #pipeline: Pipeline | null = null;
  #floats: Float32Array = new Float32Array(0);
  #ints: Int32Array = new Int32Array(0);

  constructor({ collector, device }: Renderer) {
    this.#tables = new GpuCache(collector, () => new MirroredTable(device));
    this.#revision = new Revision(device, {
      uniforms: [],
      stages: (): ReturnType<Recipe['stages']> => ({
        vertex: assemble('nodes/billboard-vertex.glsl', [], [], vertexSource),
        fragment: assemble('nodes/billboard-fragment.glsl', [], [], fragmentSource),
      }),
    });
    this.#revision.start('color');
  }

  draw(frame: ViewFrame): void {
    const { device } = frame.renderer;
    const count = this.#describeAll(frame);
    if (count === 0) return;
    const table = this.#tables.use(frame);
    table.assign(this.#ints, TEXELS_PER_BILLBOARD * count);
    table.upload();

    const textures = this.#textures;
    textures.scBillboards = table.texture!;
    textures.scSurfaces = frame.surfaces!.texture;
    textures.scReflectance = frame.surfaces!.reflectance!;
    textures.scDepth = frame.surfaces!.depthTexture;
    this.#pipeline ??= createPipeline(this.#revision.program('color'), { blending: 'over' });
    device.setPipeline(this.#pipeline);
    device.setUniformBlock(frame.block);
    for (const { name, unit } of this.#pipeline.program.samplers) device.setTexture(unit, textures[name]);
    device.draw('triangles', null, VERTICES_PER_BILLBOARD * count);
  }

  #describeAll({ state }: ViewFrame): number {
    const { items, length } = state._selection.reflections;
    if (8 * TEXELS_PER_BILLBOARD * length > this.#floats.length) {
      this.#floats = grown(this.#floats, 8 * TEXELS_PER_BILLBOARD * length);
      this.#ints = new Int32Array(this.#floats.buffer);
    }
    let count = 0;
    let searches = 0;
    for (let i = 0; i < length; i++) {
      const lamp = state._scene._store.nodes[items[i]] as BillboardLight;
      if (lamp._grounds.follow(lamp, searches < SEARCHES_PER_VIEW)) searches++;
      lamp.getWorldPosition(position);
      for (let ground = 0; ground < lamp._grounds.planes.length; ground++) {
        this.#describe(lamp, ground, state._camera.position, 4 * TEXELS_PER_BILLBOARD * count++);
      }
    }
    return count;
  }

  #describe(lamp: BillboardLight, index: number, eye: Float64Array, at: number): void {
    const floats = this.#floats;
    const { planes, hasSupport } = lamp._grounds;
    const ground = planes[index];
    const height = heightAbove(ground);
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = position[axis] - eye[axis];
      floats[at + 4 + axis] = lamp.color[axis] * lamp.intensity;
      floats[at + 8 + axis] = ground.normal[axis];
    }
    floats[at + 3] = lamp.range;
    floats[at + 7] = lamp.radius;
    floats[at + 11] = height;
    floats[at + 12] = Math.min(tiltOf(ground) + lamp.radius / Math.max(height, 1e-3), MOST_TILT);
    floats[at + 13] = Math.max(
      3 * lamp.radius,
      hasSupport ? Math.min(WIDEST_SUPPORT, 0.5 * height) : 0.1 * height,
    );
    // Two grounds part the surfaces between them, so that none is lit twice.
    const between = planes.length === 2 ? (heightAbove(planes[0]) + heightAbove(planes[1])) / 2 : NO_LIMIT;
    floats[at + 14] = index === 0 ? -NO_LIMIT : between;
    floats[at + 15] = index === 0 ? between : NO_LIMIT;
  }
}

/** Of the lamp at `position`. */
function heightAbove({ point, normal }: Ground): number {
  return vec3.dot(normal, vec3.subtract(offset, position, point));
}

/** How far from the plane's normal the facets that show the lamp can lean. It sets the billboard's size. */
function tiltOf({ mesh }: Ground): number {
  const material = mesh?.material;
  if (!material || !reflects(material)) return MOST_TILT;
  const isMapped = material.normalMap || material.bumpMap || material.surface;
  return LOBE_WIDTH * material.roughness ** 2 + (isMapped ? MAPPED_TILT : SMOOTH_TILT);
}
