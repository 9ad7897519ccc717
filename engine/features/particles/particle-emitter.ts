import * as vec3 from 'gl-matrix/esm/vec3.js';
import {
  checkChoice,
  checkInteger,
  checkNumber,
  checkPositive,
  frozenVector,
  invalid,
} from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import { registerFeature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Texture } from '../../resources/texture.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { EmissionLog } from './emission.js';
import { FadingNode } from './fading-node.js';
import { numberStops, type OverLife } from './over-life.js';
import { writeParticleSphere } from './particle-bounds.js';
import {
  checkCount,
  checkMap,
  DEFAULTS,
  SHAPES,
  SPACES,
  toRange,
  toShapeSize,
  type ParticleEmitterOptions,
  type RandomRange,
} from './particle-options.js';
import { EMITTERS, Particles } from './particles.js';

registerFeature(Particles);

const LOWER_THE_RATE = 'Lower its rate or its lifetime.';

/**
 * A source of particles, which the GPU moves by the engine's clock with no call from you. The node's scale
 * scales their shape, speed and size. Every one of the {@link ParticleEmitterOptions} is also a writable
 * property: how particles are born changes for new ones, and forces and looks change for all.
 *
 * @example
 * const fountain = scene.add(new ParticleEmitter({ rate: 400, speed: [5, 6], gravity: [0, -9.8, 0] }));
 * fountain.burst(1000);
 * @category Particles
 */
export class ParticleEmitter extends FadingNode {
  /** @internal */
  static override readonly _kind: string = 'ParticleEmitter';
  /** @internal */
  readonly _log: EmissionLog = new EmissionLog(this);
  #rate = 0;
  #lifetime: readonly number[] = [];
  #speed: readonly number[] = [];
  #direction: readonly number[] = [];
  #spread = 0;
  #gravity: readonly number[] = [];
  #drag = 0;
  #inheritVelocity = 0;
  #shape: 'sphere' | 'box' | 'disc' = 'sphere';
  #shapeSize: readonly number[] = [];
  #size: readonly number[] = [];
  #sizeVariation = 0;
  #spin = 0;
  #stretch = 0;
  #map: Texture | null = null;
  #softness = 0;
  #space: 'world' | 'local' = 'world';

  /** @throws `LIMIT_EXCEEDED` if `rate` times `lifetime` is over a million. */
  constructor(options: ParticleEmitterOptions = {}) {
    const given = Object.entries(optionsOf(new.target._kind, options)).filter(
      ([, value]) => value !== undefined,
    );
    const isOwn = ([name]: [string, unknown]): boolean => Object.hasOwn(DEFAULTS, name);
    super(Object.fromEntries(given.filter((option) => !isOwn(option))));
    Object.assign(this, { ...DEFAULTS, ...Object.fromEntries(given.filter(isOwn)) });
  }

  get rate(): number {
    return this.#rate;
  }
  set rate(rate: number) {
    checkCount(this, checkNumber(this, 'rate', rate, 0) * this.#lifetime[1], LOWER_THE_RATE);
    this.#rate = rate;
  }

  get lifetime(): readonly number[] {
    return this.#lifetime;
  }
  set lifetime(lifetime: RandomRange) {
    const range = toRange(this, 'lifetime', lifetime);
    checkPositive(this, 'lifetime', range[0]);
    checkCount(this, this.#rate * range[1], LOWER_THE_RATE);
    this.#lifetime = range;
  }

  get speed(): readonly number[] {
    return this.#speed;
  }
  set speed(speed: RandomRange) {
    this.#speed = toRange(this, 'speed', speed);
  }

  get direction(): readonly number[] {
    return this.#direction;
  }
  set direction(direction: ArrayLike<number>) {
    const vector = frozenVector(this, 'direction', direction, 3);
    if (vec3.length(vector) === 0) throw invalid(this, 'direction', 'longer than zero', direction);
    this.#direction = vector;
  }

  get spread(): number {
    return this.#spread;
  }
  set spread(spread: number) {
    this.#spread = checkNumber(this, 'spread', spread, 0, Math.PI);
  }

  get gravity(): readonly number[] {
    return this.#gravity;
  }
  set gravity(gravity: ArrayLike<number>) {
    this.#gravity = frozenVector(this, 'gravity', gravity, 3);
  }

  get drag(): number {
    return this.#drag;
  }
  set drag(drag: number) {
    this.#drag = checkNumber(this, 'drag', drag, 0);
  }

  get inheritVelocity(): number {
    return this.#inheritVelocity;
  }
  set inheritVelocity(inheritVelocity: number) {
    this.#inheritVelocity = checkNumber(this, 'inheritVelocity', inheritVelocity, 0, 1);
  }

  get shape(): 'sphere' | 'box' | 'disc' {
    return this.#shape;
  }
  set shape(shape: 'sphere' | 'box' | 'disc') {
    this.#shape = checkChoice(this, 'shape', shape, SHAPES);
  }

  get shapeSize(): readonly number[] {
    return this.#shapeSize;
  }
  set shapeSize(shapeSize: number | ArrayLike<number>) {
    this.#shapeSize = toShapeSize(this, shapeSize);
  }

  get size(): readonly number[] {
    return this.#size;
  }
  set size(size: OverLife<number>) {
    this.#size = numberStops(this, 'size', size);
  }

  get sizeVariation(): number {
    return this.#sizeVariation;
  }
  set sizeVariation(sizeVariation: number) {
    this.#sizeVariation = checkNumber(this, 'sizeVariation', sizeVariation, 0, 1);
  }

  get spin(): number {
    return this.#spin;
  }
  set spin(spin: number) {
    this.#spin = checkNumber(this, 'spin', spin, 0);
  }

  get stretch(): number {
    return this.#stretch;
  }
  set stretch(stretch: number) {
    this.#stretch = checkNumber(this, 'stretch', stretch, 0);
  }

  get map(): Texture | null {
    return this.#map;
  }
  set map(map: Texture | null) {
    this.#map = checkMap(this, map);
  }

  get softness(): number {
    return this.#softness;
  }
  set softness(softness: number) {
    this.#softness = checkNumber(this, 'softness', softness, 0);
  }

  get space(): 'world' | 'local' {
    return this.#space;
  }
  set space(space: 'world' | 'local') {
    if (checkChoice(this, 'space', space, SPACES) !== this.#space && this._store) this._forget();
    this.#space = space;
  }

  /** Whether every particle has died and none is to come, so that it can be removed. */
  get finished(): boolean {
    return this.#rate === 0 && !this._log.oldest && this._log.unplaced === 0;
  }

  /**
   * Emits `count` particles at once, on the next frame. They start where the node is now or, if it is in no
   * scene yet, where it is then.
   * @throws `LIMIT_EXCEEDED` for over a million.
   */
  burst(count: number): this {
    checkCount(
      this,
      checkInteger(this, 'the count to burst', count, 0, Number.MAX_SAFE_INTEGER),
      'Burst fewer.',
    );
    this._log.burst(count);
    return this;
  }

  protected override copy(): Node {
    const names = [
      'color',
      'opacity',
      'blend',
      'renderOrder',
      ...Object.keys(DEFAULTS),
    ] as (keyof ParticleEmitter)[];
    const options = Object.fromEntries(names.map((name) => [name, this[name]]));
    // A pending burst is copied, so that an emitter outside the scene can serve as a template.
    return new ParticleEmitter(options).burst(this._log.unplaced);
  }

  /** @internal */
  _forget(): void {
    this._log.clear();
  }

  /** @internal Unlike `_forget`, it keeps bursts that have not been emitted yet. */
  override _rest(): void {
    const log = this._log;
    const waiting = log.unplaced + log.end - log.releasedEnd;
    log.clear();
    log.unplaced = waiting;
  }

  /** @internal */
  _advance(frame: FrameInfo): void {
    if (this._tick(frame)) this._log.advance(this._clock.now, this._clock.step);
  }

  /** @internal */
  override _writeSphere(out: Float64Array, at: number): void {
    writeParticleSphere(this, out, at);
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return EMITTERS;
  }

  /** @internal */
  get _drawKey(): object {
    return this.#map ?? EMITTERS;
  }

  /** @internal */
  _planDraw(view: ViewPlan, emitters: readonly ParticleEmitter[]): NodeDraw | null {
    return view.services.feature(Particles).planDraw(view, emitters);
  }
}
