import type { DrawList } from '../../render/draw/draw-list.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { renderOrderOf } from '../../render/visibility/depth-sorter.js';
import type { Mesh } from '../../scene/mesh.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import type { BlendingNode } from './blending-node.js';
import { FaceCache } from './faces.js';
import { glassSupport } from './glass-support.js';
import { hasBlendingNodes, mayBeSolid, OrderedBatcher, type Span } from './ordered-batcher.js';
import { refineOrder, type RefinedOrder, type Tangle, type Traits } from './refine-order.js';
import { groupByKey } from './screen-cells.js';

/** The layers that a mesh which is not convex is taken to have on each side. */
const CONCAVE_LAYERS = 2;
/** The same for one that is posed, whose faces are sorted only as they lie at rest. */
const POSED_LAYERS = 6;

/** Spans in their sorted order. Of a tangle, they draw what lies behind its last layer. */
export interface Run {
  readonly spans: readonly Span[];
  /** Whether glass in it needs a new backdrop at its start. */
  readonly hasBackdrop: boolean;
  readonly peeling?: Pick<Tangle, 'layers' | 'coverage'> & {
    readonly peeled: Uint32Array;
    /** The same things, in their order for each slab that has a layer behind it. */
    readonly slabSpans: readonly Span[];
    /** Whether each of those needs a new backdrop. */
    readonly slabBackdrops: readonly boolean[];
  };
}

/** A view's draw list of everything whose order matters: `view.part(OrderedList)`. */
export class OrderedList {
  /** `null` if there is nothing to draw. */
  readonly list: DrawList | null = null;
  readonly runs: Run[] = [];
  /** The meshes whose solid texels must write depth, since the order alone may not make them hide what is behind. */
  readonly solids: number[] = [];
  readonly #view: ViewPlan;
  readonly #store: SceneStore;
  readonly #faceCache: FaceCache;
  readonly #batcher: OrderedBatcher;

  constructor(view: ViewPlan) {
    const { selection, store, camera, height } = view;
    this.#view = view;
    this.#store = store;
    this.#faceCache = view.services.feature(FaceCache);
    // It is kept even while nothing transparent is in view, so that turning back to such a mesh uploads nothing.
    const batcher = (this.#batcher = view.retained(OrderedBatcher));
    if (selection.orderedOpaque.length + selection.transparent.length === 0) return;
    this.list = batcher.list;
    selection.tally(store);
    batcher.list.begin(store, view.gpuScene, [selection.orderedKeys], view.frame.inputs, {
      tolerance: view.tolerance,
    });
    batcher.start(selection.orderedKeys, view, this.#faceCache);
    this.#addRun(selection.orderedOpaque.used);

    const { materialIds } = batcher.list;
    const hasSolids = materialIds.used.some((id) => mayBeSolid(store.meshes.materials.items[id]!));
    const largestRadius = selection.largestTransparentRadius;
    const input = { store, camera, width: view.width, height, largestRadius, traitsOf: this.#traitsOf };
    const groups = splitByRenderOrder(selection.transparent.used, store);
    for (const group of groups) {
      const order = refineOrder(group, input);
      this.#addRuns(order);
      // Depth would also hide things of a higher `renderOrder`, so only the last group writes it.
      if (hasSolids && group === groups.at(-1)) this.#findSolids(order);
    }
    batcher.finish();
  }

  #addRun(slots: Uint32Array): void {
    const cuts = this.#findCuts(slots);
    [0, ...cuts].forEach((start, index) => {
      const part = slots.subarray(start, cuts[index]);
      if (part.length > 0)
        this.runs.push({ spans: [this.#batcher.append(this.#grouped(part))], hasBackdrop: index > 0 });
    });
  }

  /** Labels among their backgrounds, or smoke among sprites, would otherwise take a draw each. */
  #grouped(slots: Uint32Array): Uint32Array {
    const { nodes, batchKeys, meshes } = this.#store;
    if (!hasBlendingNodes(this.#store)) return slots;
    const keyOf = (slot: number): unknown =>
      batchKeys.bySlot[slot] === 0
        ? (nodes[slot] as BlendingNode)._drawKey
        : this.list!.groupOf(meshes.materialIds[slot]);
    return groupByKey(slots, keyOf, this.#view);
  }

  #findCuts(slots: Uint32Array): number[] {
    return glassSupport.backdrops?.findCuts(slots, this.#view) ?? [];
  }

  #addRuns({ slots, tangle }: RefinedOrder): void {
    if (!tangle) return this.#addRun(slots);
    const { start, end, layers, coverage } = tangle;
    const members = slots.subarray(start, end);
    const peeled = members.filter((slot) => tangle.peeled.has(slot));
    const others = members.filter((slot) => !tangle.peeled.has(slot));
    this.#addRun(slots.subarray(0, start));
    const spans = [this.#batcher.append(members)];
    // A slab's farthest surface is a peeled one, so those go first.
    const slabSpans =
      others.length > 0 ? [this.#batcher.append(peeled), this.#batcher.append(others)] : spans;
    const hasGlass = (part: Uint32Array): boolean => this.#findCuts(part).length > 0;
    // One mesh alone shows its own far faces by blending.
    const slabBackdrops = [peeled, others].map((part) => members.length > 1 && hasGlass(part));
    this.runs.push({
      spans,
      hasBackdrop: hasGlass(members),
      peeling: { peeled, slabSpans, slabBackdrops, layers, coverage },
    });
    this.#addRun(slots.subarray(end));
  }

  #findSolids({ slots, settled }: RefinedOrder): void {
    const { batchKeys, meshes, flags } = this.#store;
    for (const slot of slots) {
      const key = batchKeys.bySlot[slot];
      // Sprites are parallel, and so always in order among themselves.
      if (key === 0 || flags[slot] & (Flag.FacesCamera | Flag.OwnFaceOrder)) continue;
      const material = meshes.materials.items[batchKeys.fields[KeyField.Size * key + KeyField.Material]]!;
      if (!mayBeSolid(material)) continue;
      const geometry = meshes.geometries.items[meshes.geometryIds[slot]]!;
      if (!settled.has(slot) || !this.#faceCache.peek(geometry).convex) this.solids.push(slot);
    }
  }

  readonly #traitsOf = (slot: number, isLarge: boolean): Traits => {
    const { nodes, flags, batchKeys } = this.#store;
    if (batchKeys.bySlot[slot] === 0) {
      const { blend = 'alpha', _isSheet: isSheet } = nodes[slot] as BlendingNode;
      return { blend, layers: isSheet ? 1 : 0, isSelfTangled: false };
    }
    const { geometry, material } = nodes[slot] as Mesh;
    const blend = material._blend;
    // A `faceOrder` of the user's own is a choice, which peeling would undo.
    if (!isLarge || geometry.mode !== 'triangles' || flags[slot] & Flag.OwnFaceOrder) {
      return { blend, layers: 0, isSelfTangled: false, isSparse: geometry.mode !== 'triangles' };
    }
    const faces = this.#faceCache.peek(geometry);
    const isDeformed = !!(flags[slot] & Flag.Posed) || (!!material.vertex && material.boundsPadding > 0);
    const sides = material.doubleSided && !faces.flat ? 2 : 1;
    const unposedLayers = faces.convex && !isDeformed ? 1 : CONCAVE_LAYERS;
    const layers = flags[slot] & Flag.Posed && !faces.convex ? POSED_LAYERS : sides * unposedLayers;
    return { blend, layers, isSelfTangled: blend === 'alpha' && (isDeformed || !faces.isSortable) };
  };
}

function splitByRenderOrder(slots: Uint32Array, store: SceneStore): Uint32Array[] {
  const groups: Uint32Array[] = [];
  let start = 0;
  for (let end = 1; store.hasRenderOrders && end < slots.length; end++) {
    if (renderOrderOf(store, slots[end]) === renderOrderOf(store, slots[start])) continue;
    groups.push(slots.subarray(start, end));
    start = end;
  }
  return [...groups, slots.subarray(start)];
}
