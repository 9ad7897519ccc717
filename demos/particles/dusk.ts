import { DirectionalLight, Scene } from 'scengine-ts';
import { createDesert } from '../common/desert.js';
import { compute, mix, ramp } from '../common/paint.js';

const HAZE = [0.17, 0.085, 0.14];

/** The desert after sunset, when fire shows best. */
export function createDusk(): Scene {
  const sky = compute(256, 256, (u, v) => {
    const height = Math.cos(Math.PI * v);
    if (height < 0) return mix(HAZE, [0.05, 0.025, 0.03], ramp(0, -0.1, height));
    const sunward = (0.5 + 0.5 * Math.cos(2 * Math.PI * (u - 0.2))) ** 6;
    const night = mix([0.03, 0.04, 0.14], [0.008, 0.018, 0.07], ramp(0.05, 0.5, height));
    return mix(night, mix(HAZE, [1, 0.33, 0.1], sunward * ramp(0, 0.02, height)), Math.exp(-10 * height));
  });
  const scene = new Scene({ background: sky, environment: sky, fog: { color: HAZE, density: 0.0007 } });
  scene.add(new DirectionalLight({ direction: [0.6, -0.25, 0.75], color: '#ff9a66', intensity: 0.9 }));
  scene.add(new DirectionalLight({ direction: [-0.5, -0.45, -0.7], color: '#8fa6ff', intensity: 0.8 }));
  scene.add(createDesert(() => 0));
  return scene;
}
