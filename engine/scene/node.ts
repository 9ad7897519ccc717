import * as mat4 from 'gl-matrix/esm/mat4.js';
import { checkInstance, checkMask, invalid, label } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { copyUserData, setUserData, userDataOf, type UserData } from '../core/user-data.js';
import { decompose } from '../math/decompose.js';
import { ChildList } from './children.js';
import { NONE } from './mesh-columns.js';
import type { GroupKey } from './node-group.js';
import type { SceneStore } from './scene-store.js';
import { Flag } from './store.enums.js';
import { Transformable } from './transformable.js';
import { following, followingBranch, isInBranch, link, unlink } from './tree.js';

/** @category Scene graph */
export interface NodeOptions {
  name?: string;
  /** In metres, within the parent. */
  position?: ArrayLike<number>;
  /** A quaternion, `[x, y, z, w]`. */
  rotation?: ArrayLike<number>;
  /** One factor, or one for each axis. */
  scale?: number | ArrayLike<number>;
  /** `false` hides the node and all under it. Default `true`. */
  visible?: boolean;
  /** A 32-bit mask. A view or query takes the node if their masks share a bit. Not inherited. Default 1. */
  layers?: number;
  /** For the program's own data. `clone` copies it. */
  userData?: UserData;
}

/** The node that a clone was first copied from, or else the node itself. Animation finds its targets by this. */
export function originOf(node: Node): Node {
  return node._origin ?? node;
}

/**
 * A place in the scene graph, and the base of all that can be put in a scene.
 *
 * @example
 * const turret = ship.add(new Node({ name: 'turret', position: [0, 1, 0] }));
 * turret.lookAt(enemy.getWorldPosition());
 * @see {@link NodeOptions} for the meaning and default of each option.
 * @category Scene graph
 */
export class Node extends Transformable {
  /** @internal */
  static readonly _kind: string = 'Node';
  name = '';
  /** @internal */
  _parent: Node | null = null;
  /** @internal */
  _firstChild: Node | null = null;
  /** @internal */
  _next: Node | null = null;
  /** @internal */
  _previous: Node | null = null;
  /** @internal The cached value of `children`. */
  _children: ChildList<Node> | null = null;
  /** @internal See {@link originOf}. */
  _origin: Node | null = null;
  #visible = true;
  #layers = 1;

  constructor(options?: NodeOptions) {
    super();
    // Destructuring the options is most of the cost of constructing a node.
    if (options === undefined) return;
    const {
      name = '',
      position,
      rotation,
      scale,
      visible,
      layers,
      userData,
      ...rest
    } = optionsOf(new.target._kind, options);
    this.name = name;
    rejectUnknownOptions(this, rest);
    if (position !== undefined) this.setPosition(position);
    if (rotation !== undefined) this.setRotation(rotation);
    if (scale !== undefined) this.setScale(scale);
    if (visible !== undefined) this.visible = visible;
    if (layers !== undefined) this.layers = layers;
    if (userData !== undefined) this.userData = userData;
  }

  /** For the program's own data. A glTF file's `extras` arrive here. */
  get userData(): UserData {
    return userDataOf(this);
  }
  set userData(userData: UserData) {
    setUserData(this, userData);
  }

  /** `false` hides the node and all under it. */
  get visible(): boolean {
    return this.#visible;
  }
  set visible(visible: boolean) {
    if (visible === this.#visible) return;
    this.#visible = visible;
    if (!this._store) return;
    this._store.setFlag(this._slot, Flag.SwitchedOff, !visible);
    this._moved(this._store);
  }

  /** A 32-bit mask, which is not inherited. */
  get layers(): number {
    return this.#layers;
  }
  set layers(layers: number) {
    this.#layers = checkMask(this, 'layers', layers);
    if (!this._store || this._store.layers[this._slot] === this.#layers) return;
    this._store.layers[this._slot] = this.#layers;
    this._store.markChanged(this._slot);
  }

  get parent(): Node | null {
    return this._parent;
  }

  /** A frozen snapshot, in the order of adding, so it is safe to add and remove while looping over it. */
  get children(): readonly Node[] {
    if (this._children) return this._children.snapshot;
    const children: Node[] = [];
    for (let child = this._firstChild; child; child = child._next) children.push(child);
    return (this._children = new ChildList(children)).snapshot;
  }

  /**
   * Makes `child` the last child of this node, taking it from any other. It keeps its local transform.
   * @returns The child.
   * @throws `INVALID_HIERARCHY` if that would put a node under itself, or a scene under a node.
   */
  add<T extends Node>(child: T, another?: never): T {
    // A second argument that is no node, such as the index that `forEach` passes, is harmless.
    if ((another as unknown) instanceof Node)
      throw invalid(this, 'the child to add', 'one node for each call', 'several');
    checkInstance(this, 'the child to add', child, Node);
    if (isInBranch(this, child)) {
      const message = `${child} cannot be added to ${this}, which would put it under itself. Add a clone.`;
      throw new EngineError('INVALID_HIERARCHY', message);
    }
    if (child._store && !child._parent) {
      const message = `${child} is a scene and cannot be added to ${this}. Group objects under a Node.`;
      throw new EngineError('INVALID_HIERARCHY', message);
    }
    const store = this._store;
    child._store?.lods.markResized(child._store, child._slot);
    unlink(child);
    if (child._store !== store) child.#leaveScene();
    link(this, child);
    if (!store) return child;
    if (child._store) {
      store.parents[child._slot] = this._slot;
      child._moved(store);
    } else {
      for (let node: Node | null = child; node; node = following(node, child)) node._enter(store);
    }
    return child;
  }

  /**
   * As {@link add}, but the child keeps its place in the world. Under a parent with an uneven scale, a turned child is skewed.
   * @throws `INVALID_ARGUMENT` if this node's scale is 0.
   */
  attach<T extends Node>(child: T): T {
    const world = checkInstance(this, 'the child to attach', child, Node).getWorldMatrix();
    const fromWorld = mat4.invert([], this.getWorldMatrix());
    if (!fromWorld) throw invalid(this, 'its scale', 'other than 0, to attach a child', this.scale);
    const { position, rotation, scale } = decompose(mat4.multiply(world, fromWorld, world) as number[]);
    return this.add(child).setPosition(position).setRotation(rotation).setScale(scale);
  }

  /** Takes `child` out, if it is a child of this node. There is nothing to dispose of. */
  remove(child: Node): this {
    if (checkInstance(this, 'the child to remove', child, Node)._parent !== this) return this;
    unlink(child);
    child.#leaveScene();
    return this;
  }

  /** Removes every child. */
  clear(): this {
    while (this._firstChild) this.remove(this._firstChild);
    return this;
  }

  /** Calls `visit` for this node and all that is under it now, parents first. It may change the tree. */
  traverse(visit: (node: Node) => void): void {
    const nodes: Node[] = [this];
    for (let node = this._firstChild; node; node = following(node, this)) nodes.push(node);
    for (const node of nodes) visit(node);
  }

  /** The first node of that name in this branch, this node included, or `null`. */
  find(name: string): Node | null {
    if (this.name === name) return this;
    for (let node = this._firstChild; node; node = following(node, this)) {
      if (node.name === name) return node;
    }
    return null;
  }

  /** A deep copy with no parent, which shares geometries, materials and textures. */
  clone(): this {
    const copies = new Map<Node | null, Node>();
    for (let node: Node | null = this as Node; node; node = following(node, this)) {
      const copy = node.copy();
      copy.name = node.name;
      copy.visible = node.visible;
      copy.layers = node.layers;
      copy._origin = originOf(node);
      copy._copyLocal(node);
      copyUserData(node, copy);
      copies.get(node._parent)?.add(copy);
      copies.set(node, copy);
    }
    for (const copy of [...copies.values()]) copy._relink?.(copies);
    return copies.get(this) as this;
  }

  /** How error messages name it. */
  override toString(): string {
    return label(this, this.name);
  }

  /**
   * Makes a childless node of this class for {@link clone}, which copies the {@link NodeOptions} itself.
   * A subclass with state of its own overrides it.
   */
  protected copy(): Node {
    return new Node();
  }

  /**
   * @internal For a feature's node: the key under which the scene lists it (`store.group`) and a view selects
   * it (`ViewPlan.nodesOf`).
   */
  get _group(): GroupKey<Node> | null {
    return null;
  }

  /**
   * @internal Whether a view depth-sorts this grouped node with its transparent meshes, in place of listing
   * it in its group.
   */
  get _blends(): boolean {
    return false;
  }

  /**
   * @internal Writes the centre and radius of the world-space bounding sphere by which a grouped node is
   * culled. It is called for each view, with its exposure. Without this method the node is never culled.
   */
  _writeSphere?(out: Float64Array, at: number, exposure: number): void;

  /** @internal How many CSS pixels it reaches beyond its sphere. */
  declare readonly _screenMargin?: number;

  /** @internal Whether a grouped node shows only with its level of an LOD, as a mesh does. */
  declare readonly _followsLod?: boolean;

  /** @internal Writes a tighter bound than the sphere, with the same centre, as render/visibility/oriented-box.ts lays it out. */
  _writeBox?(box: Float64Array): void;

  /** @internal Children that are versions of one thing, as the levels of an LOD are. */
  get _alternatives(): readonly Node[] {
    return [];
  }

  /** @internal On a clone, points references to nodes of the branch at their copies. */
  _relink?(copies: Map<unknown, unknown>): void;

  /** @internal */
  _moved(store: SceneStore): void {
    const hadMoved = (store.flags[this._slot] & Flag.Moved) === Flag.Moved;
    store.markStale(this._slot);
    let node = hadMoved ? null : this._firstChild;
    while (node) {
      if ((store.flags[node._slot] & Flag.Moved) === Flag.Moved) {
        node = followingBranch(node, this);
      } else {
        store.markStale(node._slot);
        node = following(node, this);
      }
    }
  }

  /** @internal Joins a scene, after the parent has. */
  _enter(store: SceneStore): void {
    const slot = store.allocate(this, this._parent?._slot ?? NONE);
    this._storeLocal(store, slot);
    store.setFlag(slot, Flag.SwitchedOff, !this.#visible);
    store.layers[slot] = this.#layers;
    if (this._group) store.group(this._group).add(this);
  }

  /** @internal */
  _leave(store: SceneStore): void {
    if (this._group) store.group(this._group).delete(this);
    this._retrieveLocal();
    store.free(this._slot);
  }

  #leaveScene(): void {
    const store = this._store;
    if (!store) return;
    this._leave(store);
    for (let node = this._firstChild; node; node = following(node, this)) node._leave(store);
  }
}
