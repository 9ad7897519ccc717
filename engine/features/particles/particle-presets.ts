import { optionsOf } from '../../core/options.js';
import { ParticleEmitter } from './particle-emitter.js';
import type { ParticleEmitterOptions } from './particle-options.js';
import { puffTexture } from './puff-texture.js';

/**
 * A blue jet about 3 m long from a nozzle 0.5 m wide, along +Z, which is behind a node that looks ahead.
 * Any option replaces the preset's, and `scale` resizes it.
 *
 * @example
 * ship.add(exhaust({ position: [0, 0, 3] }));
 * @category Particles
 */
export function exhaust(options: ParticleEmitterOptions = {}): ParticleEmitter {
  return preset('exhaust', options, {
    rate: 500,
    lifetime: [0.1, 0.24],
    speed: [11, 15],
    direction: [0, 0, 1],
    spread: 0.02,
    shape: 'disc',
    shapeSize: 0.16,
    size: [0.5, 0.46, 0.3, 0.08],
    stretch: 0.06,
    color: [
      [1, 1.6, 2],
      [0.1, 0.7, 2],
      [0.03, 0.25, 1.6],
      [0.1, 0.06, 1],
    ],
    opacity: [0.16, 0.14, 0.1, 0],
    space: 'local',
  });
}

/**
 * A fireball about 6 m wide that cools into smoke. It goes off once when it is first drawn, and again with each
 * `burst(80)`. Any option replaces the preset's, and `scale` resizes it.
 *
 * @example
 * scene.add(explosion({ position: enemy.getWorldPosition() }));
 * @category Particles
 */
export function explosion(options: ParticleEmitterOptions = {}): ParticleEmitter {
  return preset('explosion', options, {
    rate: 0,
    lifetime: [0.5, 2.4],
    speed: [3, 13],
    spread: Math.PI,
    drag: 4.5,
    gravity: [0, 4, 0],
    shapeSize: 0.6,
    size: [1, 2.3, 2.6, 2.9, 3.1, 3.3],
    sizeVariation: 0.55,
    spin: 0.9,
    map: puffTexture(),
    color: [
      [6, 3.8, 0.9],
      [2.6, 0.95, 0.06],
      [1.3, 0.2, 0.01],
      [0.16, 0.04, 0.02],
      [0.04, 0.034, 0.034],
      [0.06, 0.055, 0.055],
      [0.08, 0.075, 0.075],
    ],
    opacity: [1, 0.95, 0.8, 0.4, 0],
    blend: 'alpha',
    softness: 0.3,
  }).burst(80);
}

/**
 * A column of grey smoke about 6 m high. Any option replaces the preset's, and `scale` resizes it.
 * @category Particles
 */
export function smoke(options: ParticleEmitterOptions = {}): ParticleEmitter {
  return preset('smoke', options, {
    rate: 14,
    lifetime: [3, 4.5],
    speed: [1.2, 1.8],
    spread: 0.22,
    shapeSize: 0.4,
    size: [0.7, 2, 3.2],
    sizeVariation: 0.35,
    spin: 0.5,
    map: puffTexture(),
    color: ['#3c3a3a', '#777778'],
    opacity: [0, 0.7, 0.55, 0.4, 0.28, 0.17, 0.08, 0],
    blend: 'alpha',
    softness: 0.3,
  });
}

/**
 * A spray of hot streaks that fall. Any option replaces the preset's, and `scale` resizes it.
 *
 * @example
 * scene.add(sparks({ position: hit.point, direction: hit.normal, rate: 0 })).burst(60);
 * @category Particles
 */
export function sparks(options: ParticleEmitterOptions = {}): ParticleEmitter {
  return preset('sparks', options, {
    rate: 150,
    lifetime: [0.4, 1.3],
    speed: [3, 10],
    spread: 0.7,
    gravity: [0, -9.8, 0],
    drag: 0.8,
    size: [0.06, 0.03],
    stretch: 0.045,
    color: [
      [6, 3.6, 1],
      [5, 1.4, 0.12],
      [3, 0.3, 0.02],
    ],
    opacity: [1, 1, 0],
  });
}

function preset(
  name: string,
  options: ParticleEmitterOptions,
  base: ParticleEmitterOptions,
): ParticleEmitter {
  const given = Object.entries(optionsOf(name, options)).filter(([, value]) => value !== undefined);
  return new ParticleEmitter({ name, ...base, ...Object.fromEntries(given) });
}
