import { checkInstance, frozenVector, invalid, type Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import { isFaceList, Texture } from '../../resources/texture.js';
import type { FadingNodeOptions } from './fading-node.js';
import type { OverLife } from './over-life.js';

/** For one emitter. */
export const MOST_PARTICLES = 1_000_000;
/** In the order of particle-step.glsl. */
export const SHAPES = ['sphere', 'box', 'disc'] as const;
export const SPACES = ['world', 'local'] as const;

/**
 * One number, or `[least, most]` for each particle to pick from. It always reads back as a frozen pair.
 * @category Particles
 */
export type RandomRange = number | readonly number[];

/** @category Particles */
export interface ParticleEmitterOptions extends FadingNodeOptions {
  /** Particles a second. Default 50; use 0 for bursts alone. */
  rate?: number;
  /** In seconds. Default 1. */
  lifetime?: RandomRange;
  /** At birth, in metres a second. Default 1. */
  speed?: RandomRange;
  /** The way they leave, along the node's own axes. Default `[0, 1, 0]`. */
  direction?: ArrayLike<number>;
  /** The half-angle of the cone about `direction`, in radians. `Math.PI` is every way. Default 0.3. */
  spread?: number;
  /** An acceleration in m/s², along the axes of `space`. Default none. */
  gravity?: ArrayLike<number>;
  /** Speed falls by a factor of e in `1 / drag` seconds. Default 0. */
  drag?: number;
  /** The share of the node's own velocity that they start with in world space, from 0 to 1. Default 0. */
  inheritVelocity?: number;
  /** What they are born within. A disc lies across `direction`. Default `'sphere'`. */
  shape?: 'sphere' | 'box' | 'disc';
  /** The shape's whole width in metres, or one for each axis, of which a disc takes the first. Default 0. */
  shapeSize?: number | ArrayLike<number>;
  /** Their width in metres. Default 0.2. */
  size?: OverLife<number>;
  /** Each is smaller by a random share of up to this, from 0 to 1. Default 0. */
  sizeVariation?: number;
  /** Above 0, each starts at a random angle and turns either way at up to this many radians a second. Default 0. */
  spin?: number;
  /** Lengthens each along its velocity by this many seconds of travel. The map's top leads. Default 0. */
  stretch?: number;
  /** Their picture, times `color`. By default, and while it loads, a soft round dot. */
  map?: Texture | null;
  /** They fade within this share of their size from an opaque surface, at the cost of a depth pass. Default 0. */
  softness?: number;
  /** `'world'`, the default, leaves them behind; `'local'` carries them along. Changing it removes them. */
  space?: 'world' | 'local';
}

/** They are assigned in this order, since `rate` is checked against `lifetime`. */
export const DEFAULTS = {
  lifetime: 1,
  rate: 50,
  speed: 1,
  direction: [0, 1, 0],
  spread: 0.3,
  gravity: [0, 0, 0],
  drag: 0,
  inheritVelocity: 0,
  shape: 'sphere',
  shapeSize: 0,
  size: 0.2,
  sizeVariation: 0,
  spin: 0,
  stretch: 0,
  map: null,
  softness: 0,
  space: 'world',
} as const satisfies ParticleEmitterOptions;

export function toRange(owner: Owner, property: string, value: RandomRange): readonly number[] {
  const pair = Array.isArray(value) ? Array.from(value) : [value, value];
  const isRange = pair.length === 2 && pair.every(Number.isFinite) && pair[0] >= 0 && pair[0] <= pair[1];
  if (isRange) return Object.freeze(pair);
  throw invalid(owner, property, 'a finite number, 0 or more, or [least, most]', value);
}

export function toShapeSize(owner: Owner, value: number | ArrayLike<number>): readonly number[] {
  const size = frozenVector(owner, 'shapeSize', typeof value === 'number' ? [value, value, value] : value, 3);
  if (size.every((side) => side >= 0)) return size;
  throw invalid(owner, 'shapeSize', '0 or more', value);
}

export function checkMap(owner: Owner, map: Texture | null): Texture | null {
  if (map === null) return map;
  const { _source: source } = checkInstance(owner, 'map', map, Texture);
  const isCube = isFaceList(source) || (source instanceof RenderedImage && source._isCube);
  if (!isCube && !('_planFor' in map)) return map;
  throw invalid(owner, 'map', 'a flat image, which a cube or a view is not', map);
}

export function checkCount(owner: Owner, count: number, remedy: string): void {
  if (count <= MOST_PARTICLES) return;
  const message = `${owner}: ${Math.ceil(count)} particles are more than the ${MOST_PARTICLES} it can hold. ${remedy}`;
  throw new EngineError('LIMIT_EXCEEDED', message);
}
