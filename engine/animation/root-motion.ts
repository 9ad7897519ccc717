/* Root motion: a clip's travel over the ground is taken out of its pose, and moves the player's root. */
import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Node } from '../scene/node.js';
import { isInBranch } from '../scene/tree.js';
import type { Channel } from './channel.js';
import type { Playback } from './playback.js';
import { sample } from './sample.js';
import type { Track } from './track.js';

const UP = [0, 1, 0];
const ORIGIN = [0, 0, 0];

/** `null` if the clip does not move the node. `true` stands for the topmost node under the root whose position it animates. */
export function findRootPath(
  { clip, bindings }: Playback,
  root: Node,
  wanted: Node | boolean,
): RootPath | null {
  if (!wanted || clip.duration === 0) return null;
  let node = wanted === true ? null : wanted;
  for (const { target, property } of wanted === true ? bindings.map(({ channel }) => channel) : []) {
    const isCandidate = property === 'position' && target instanceof Node && target !== root;
    if (isCandidate && (!node || isInBranch(node, target))) node = target;
  }
  const [position, rotation] = ['position', 'rotation'].map(
    (property) =>
      bindings.find(({ channel }) => channel.target === node && channel.property === property)?.track,
  );
  return position || rotation ? new RootPath(node!, root, clip.duration, position, rotation) : null;
}

/** Moves and turns the root by the weighted travel of each playback's last step. */
export function moveRoot(root: Node, playbacks: readonly Playback[]): void {
  const offset = [0, 0, 0];
  let turn = 0;
  for (const playback of playbacks) {
    const { path, weight } = playback;
    let ownTurn = 0;
    for (const { from, to } of path ? playback.spansOfStep() : []) {
      const step = vec3.subtract([0, 0, 0], path!.placeAt(to), path!.placeAt(from));
      vec3.scaleAndAdd(
        offset,
        offset,
        vec3.rotateY(step, step, ORIGIN, ownTurn - path!.turnRate * from),
        weight,
      );
      ownTurn += path!.turnRate * (to - from);
    }
    turn += weight * ownTurn;
  }
  if (vec3.squaredLength(offset) > 0) root.translate(vec3.multiply(offset, offset, root.getScale()));
  if (turn !== 0) root.rotate(UP, turn);
}

/** The way that one clip takes over the ground, in the root's space. */
export class RootPath {
  readonly node: Node;
  /** In radians a second. The clip's whole turn is spread evenly, so that hips that sway do not swing the root. */
  readonly turnRate: number;
  readonly #position: Track | undefined;
  /** From the space of the node's parent to the root's. */
  readonly #toRoot = mat3.identity(new Float64Array(9));
  /** The root's +Y in the space of the node's parent, with a length of one of the root's units, and with a length of 1. */
  readonly #rise = [0, 1, 0];
  readonly #axis = [0, 1, 0];
  /** The node's first position, in its parent's space and in the root's. */
  readonly #first = new Float64Array(3);
  readonly #firstInRoot = [0, 0, 0];

  constructor(node: Node, root: Node, duration: number, position?: Track, rotation?: Track) {
    this.node = node;
    this.#position = position;
    if (position) sample(this.#first, position, { time: 0 }, 0);
    else node.getPosition(this.#first);
    const inRoot = vec3.copy(this.#firstInRoot, this.#first);
    for (let parent = node.parent; parent && parent !== root; parent = parent.parent) {
      const scale = parent.getScale();
      const linear = mat3.fromQuat(new Float64Array(9), parent.getRotation());
      for (let i = 0; i < 9; i++) linear[i] *= scale[Math.floor(i / 3)];
      mat3.multiply(this.#toRoot, linear, this.#toRoot);
      vec3.add(inRoot, vec3.transformMat3(inRoot, inRoot, linear), parent.getPosition());
    }
    const fromRoot = mat3.invert(new Float64Array(9), this.#toRoot);
    if (fromRoot) vec3.transformMat3(this.#rise, UP, fromRoot);
    vec3.normalize(this.#axis, this.#rise);
    this.turnRate = rotation ? this.#wholeTurn(rotation, duration) / duration : 0;
  }

  /** Where the root must be at a time, for the node that is held in place to be where the clip has it. */
  placeAt(time: number): number[] {
    const moved = this.#first.slice();
    if (this.#position) sample(moved, this.#position, { time }, 0);
    const place = [0, 0, 0];
    vec3.add(place, this.#displacement(moved), this.#firstInRoot);
    vec3.subtract(place, place, vec3.rotateY([0, 0, 0], this.#firstInRoot, ORIGIN, this.turnRate * time));
    place[1] = 0;
    return place;
  }

  /** Takes the travel out of a channel's incoming value. The node keeps its rise and fall. */
  holdInPlace({ incoming, property }: Channel, { time }: Playback): void {
    if (property === 'position')
      vec3.scaleAndAdd(incoming, this.#first, this.#rise, this.#displacement(incoming)[1]);
    if (property === 'rotation')
      quat.multiply(incoming, quat.setAxisAngle([0, 0, 0, 1], this.#axis, -this.turnRate * time), incoming);
  }

  #displacement(position: Float64Array): number[] {
    const offset = [0, 0, 0];
    vec3.transformMat3(offset, vec3.subtract(offset, position, this.#first), this.#toRoot);
    return offset;
  }

  /** It follows the twist about the axis from key to key, since the ends alone cannot tell half a turn left from half a turn right. */
  #wholeTurn(track: Track, duration: number): number {
    const [unturned, turned] = [new Float64Array(4), new Float64Array(4)];
    sample(unturned, track, { time: 0 }, 0);
    quat.conjugate(unturned, unturned);
    let turn = 0;
    for (const time of track.times) {
      sample(turned, track, { time: Math.min(time, duration) }, 0);
      quat.multiply(turned, turned, unturned);
      const twist = 2 * Math.atan2(vec3.dot(turned, this.#axis), turned[3]);
      turn = twist - 2 * Math.PI * Math.round((twist - turn) / (2 * Math.PI));
    }
    return turn;
  }
}
