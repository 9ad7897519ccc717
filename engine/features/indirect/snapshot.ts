import * as mat4 from 'gl-matrix/esm/mat4.js';
import { UintList } from '../../core/growable.js';
import { Affine } from '../../math/transform.enums.js';
import type { Material } from '../../resources/material.js';
import type { Mesh } from '../../scene/mesh.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Block, Flag } from '../../scene/store.enums.js';
import { buildBvh, empty, enclose, unite, type ThreadedBvh } from './threaded-bvh.js';
import type { Thumbnails } from './thumbnails.js';
import { packColor, type TracedShape, type TracedShapes } from './traced-shapes.js';

/** As in indirect/trace.glsl. */
export const INSTANCE_TEXELS = 5;
const enum Traced {
  CastsShadows = 1,
  DoubleSided = 2,
  CutOut = 4,
}

/** Of more meshes than this, those that look largest from the centre are traced. */
const MOST_INSTANCES = 32_768;
const MESHES_IN_SLICE = 60;
/** As shares of the finest spacing of probes: a smaller mesh is never traced, and one up to the second is not while it moves. */
const LEAST_RADIUS = 0.3;
const LEAST_MOVING_RADIUS = 1.5;
/** A `surface` function that sets the colour cannot be run for a ray, so its albedo is taken to be at most this. */
const ALBEDO_OF_CODE = 0.3;
/** White would bounce for ever, and no real paint is brighter than this. */
const HIGHEST_ALBEDO = 0.9;

/** Which meshes are traced. */
export interface Scope {
  readonly center: readonly number[];
  /** Half the side of the cube around the centre that rays stay in. */
  readonly reach: number;
  readonly spacing: number;
  readonly layers: number;
  /** The slots of the meshes that have lately moved. */
  readonly movers: ReadonlyMap<number, unknown>;
}

interface Look {
  readonly albedo: readonly number[];
  readonly glow: readonly number[];
  /** The flags, and the thumbnails' layers. */
  readonly word: number;
}

/** A mesh that gives light. */
export interface Emitter {
  readonly slot: number;
  readonly texel: number;
  /** Its brightness times its size. */
  readonly power: number;
}

const matrix = /* @__PURE__ */ new Float64Array(16);
const worldBox = /* @__PURE__ */ new Float32Array(6);

/**
 * The meshes around a place as rays see them: a BVH, and after it an instance for each. Positions are relative to the centre.
 *
 *   three rows of the transform into its shape's box | root, first triangle, flags and maps, albedo | emitted light
 */
export class Snapshot {
  readonly scope: Scope;
  words = new Int32Array(0);
  nodeCount = 0;
  /** Around all its meshes. */
  readonly bounds = new Float32Array(6);
  readonly emitters: Emitter[] = [];
  /** The versions of the scene that it has caught up with. */
  version = 0;
  #styleVersion = 0;
  #floats = new Float32Array(0);
  #bvh!: ThreadedBvh;
  readonly #whole: number[];
  /** By slot. */
  readonly #instances = new Map<
    number,
    { item: number; texel: number; shape: TracedShape; addedAt: number; key: number; tint: string }
  >();

  constructor(scope: Scope) {
    this.scope = scope;
    this.#whole = [-1, -1, -1, 1, 1, 1].map((side) => side * scope.reach);
  }

  /** Reads the scene a slice at a time. What changes meanwhile is left for {@link follow}. */
  *build(store: SceneStore, shapes: TracedShapes, thumbnails: Thumbnails): Generator<void, this> {
    this.version = store.version;
    this.#styleVersion = store.styleVersion;
    thumbnails.begin();
    const slots = yield* this.#findSlots(store);
    const records = new Int32Array(4 * INSTANCE_TEXELS * slots.length);
    const floats = new Float32Array(records.buffer);
    const boxes = new Float32Array(6 * slots.length);
    const looks = new Map<Material, Look>();
    const powers: number[] = [];
    empty(this.bounds, 0);
    for (const [index, slot] of slots.entries()) {
      if (index % MESHES_IN_SLICE === 0) yield;
      const mesh = store.nodes[slot] as Mesh;
      if (!this.isWanted(store, slot)) continue;
      const shape = yield* shapes.add(mesh.geometry);
      if (store.nodes[slot] !== mesh || shape.texels === 0) continue;
      const item = this.#instances.size;
      const at = 4 * INSTANCE_TEXELS * item;
      this.#place(floats, at, store, slot, shape);
      if (!looks.has(mesh.material)) looks.set(mesh.material, lookOf(mesh.material, thumbnails));
      const { albedo, glow, word } = looks.get(mesh.material)!;
      const isLit = albedo.length > 0;
      records.set(
        [shape.root, shape.firstTriangle, word | (mesh.castShadows ? Traced.CastsShadows : 0)],
        at + 12,
      );
      records[at + 15] = packColor(albedo.map((value, i) => Math.min(value * mesh.tint[i], HIGHEST_ALBEDO)));
      for (let i = 0; i < 3; i++) floats[at + 16 + i] = glow[i] * (isLit ? 1 : mesh.tint[i]);
      powers.push(Math.max(...glow) * store.octree.spheres[4 * slot + 3] ** 2);
      boxes.set(worldBox, 6 * item);
      unite(this.bounds, 0, worldBox, 0);
      this.#instances.set(slot, {
        item,
        texel: 0,
        shape,
        addedAt: store.addedAt[slot],
        key: store.batchKeys.bySlot[slot],
        tint: mesh.tint.join(),
      });
    }
    thumbnails.finish();

    const count = this.#instances.size;
    const bvh = yield* buildBvh(boxes.subarray(0, 6 * count), this.#whole, 1);
    this.nodeCount = bvh.nodes.length / 4;
    this.words = new Int32Array(bvh.nodes.length + 4 * INSTANCE_TEXELS * count);
    this.words.set(bvh.nodes);
    this.#floats = new Float32Array(this.words.buffer);
    this.#bvh = { ...bvh, nodes: this.words };
    yield;
    const instances = [...this.#instances];
    bvh.order.forEach((item, place) => {
      const [slot, instance] = instances[item];
      instance.texel = this.nodeCount + INSTANCE_TEXELS * place;
      for (let i = 0; i < 4 * INSTANCE_TEXELS; i++)
        this.words[4 * instance.texel + i] = records[4 * INSTANCE_TEXELS * item + i];
      if (powers[item] > 0) this.emitters.push({ slot, texel: instance.texel, power: powers[item] });
    });
    return this;
  }

  /** Whether any of its meshes has had another tint since the last call. */
  hasNewTints({ styleVersion, styleBlockVersions, nodes }: SceneStore): boolean {
    const since = this.#styleVersion;
    this.#styleVersion = styleVersion;
    for (let block = 0; styleVersion > since && block < styleBlockVersions.length; block++) {
      for (
        let slot = block << Block.Shift;
        styleBlockVersions[block] > since && slot >> Block.Shift === block;
        slot++
      ) {
        const tint = this.#instances.get(slot)?.tint;
        if (tint && tint !== (nodes[slot] as Mesh | undefined)?.tint?.join()) return true;
      }
    }
    return false;
  }

  has(slot: number): boolean {
    return this.#instances.has(slot);
  }

  /**
   * Brings one changed slot up to date as far as it can, and calls `touch` with the texels that it rewrites.
   * @returns Whether only a new snapshot can show the slot rightly.
   */
  follow(store: SceneStore, slot: number, touch: (start: number, end: number) => void): boolean {
    const instance = this.#instances.get(slot);
    const isWanted = this.isWanted(store, slot);
    if (!instance) return isWanted;
    const { item, texel, shape, addedAt, key } = instance;
    const isSame = store.addedAt[slot] === addedAt && store.batchKeys.bySlot[slot] === key;
    if (isWanted && isSame) {
      const before = this.#floats.slice(4 * texel, 4 * texel + 12);
      this.#place(this.#floats, 4 * texel, store, slot, shape);
      if (before.every((value, i) => value === this.#floats[4 * texel + i])) return false;
      enclose(this.#bvh, item, worldBox, this.#whole, (node) => touch(node, node + 1));
      unite(this.bounds, 0, worldBox, 0);
    } else {
      // With no nodes, its shape stops no ray.
      this.words[4 * texel + 13] = this.words[4 * texel + 12];
      this.#instances.delete(slot);
    }
    touch(texel, texel + INSTANCE_TEXELS);
    return isWanted && !isSame;
  }

  isWanted(store: SceneStore, slot: number): boolean {
    const { center, reach, spacing, layers, movers } = this.scope;
    const { flags, octree } = store;
    if (store.batchKeys.bySlot[slot] === 0 || !(store.layers[slot] & layers)) return false;
    if (
      flags[slot] & (Flag.Hidden | Flag.Posed | Flag.FacesCamera | Flag.Unqueued) ||
      !store.lods.isFinest(store, slot)
    )
      return false;
    const { material, geometry } = store.nodes[slot] as Mesh;
    if (!material._isSolid || geometry.triangleCount === 0 || geometry._bounds.radius === 0) return false;
    const radius = octree.spheres[4 * slot + 3];
    if (center.some((value, axis) => Math.abs(octree.spheres[4 * slot + axis] - value) > reach + radius))
      return false;
    const glows = (material as Partial<Lit>).emissive?.some((value) => value > 0);
    return !!glows || radius > spacing * (movers.has(slot) ? LEAST_MOVING_RADIUS : LEAST_RADIUS);
  }

  *#findSlots(store: SceneStore): Generator<void, Uint32Array> {
    const { center, reach } = this.scope;
    const near = new UintList();
    store.octree.querySphere(center[0], center[1], center[2], Math.sqrt(3) * reach, near);
    const slots = near.used;
    if (slots.length <= MOST_INSTANCES) return slots;
    yield;
    const { spheres } = store.octree;
    const sizes = Float32Array.from(
      slots,
      (slot) =>
        spheres[4 * slot + 3] / Math.hypot(...center.map((value, axis) => spheres[4 * slot + axis] - value)),
    );
    yield;
    const least = sizes.slice().sort()[slots.length - MOST_INSTANCES];
    return slots.filter((_, index) => sizes[index] >= least);
  }

  /** Writes the transform into a shape's box, and leaves that box in `worldBox`. */
  #place(floats: Float32Array, at: number, store: SceneStore, slot: number, { box }: TracedShape): void {
    const world = store.worldOf(slot);
    const from = Affine.Size * slot;
    mat4.identity(matrix);
    for (let row = 0; row < 3; row++) {
      let corner = world[from + Affine.Translation + row] - this.scope.center[row];
      let [below, above] = [0, 0];
      for (let axis = 0; axis < 3; axis++) {
        const edge = (matrix[4 * axis + row] = world[from + 3 * axis + row] * (box[3 + axis] - box[axis]));
        corner += world[from + 3 * axis + row] * box[axis];
        below += Math.min(edge, 0);
        above += Math.max(edge, 0);
      }
      matrix[12 + row] = corner;
      worldBox[row] = Math.max(corner + below, -this.scope.reach);
      worldBox[3 + row] = Math.min(corner + above, this.scope.reach);
    }
    // A mesh with no volume, by a scale of 0, is put where no ray finds it.
    if (!mat4.invert(matrix, matrix)) matrix.fill(0).fill(-1, 12);
    for (let row = 0; row < 3; row++)
      for (let column = 0; column < 4; column++) floats[at + 4 * row + column] = matrix[4 * column + row];
  }
}

interface Lit {
  readonly emissive: readonly number[];
}

/** An unlit material gives off its colour, and reflects nothing. */
function lookOf(material: Material & Partial<Lit>, thumbnails: Thumbnails): Look {
  const { color, emissive, surface, _maps: maps } = material;
  const ceiling = /\.color\s*=[^=]/.test(surface ?? '') || material._samplers ? ALBEDO_OF_CODE : Infinity;
  const own = color.map((value) => Math.min(value, ceiling));
  const map = thumbnails.layerOf(material, 'scMap', maps.map);
  const glowMap = emissive ? thumbnails.layerOf(material, 'scEmissiveMap', maps.emissiveMap) : map;
  const flags =
    (material.doubleSided ? Traced.DoubleSided : 0) | (material.alphaCutoff > 0 ? Traced.CutOut : 0);
  const word = flags | (map << 8) | (glowMap << 16);
  // A mirror is unlit, and has no light of its own.
  return emissive || material._samplers
    ? { albedo: own, glow: emissive ?? [0, 0, 0], word }
    : { albedo: [], glow: own, word };
}
