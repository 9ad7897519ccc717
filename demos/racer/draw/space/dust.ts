import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry, Mesh, UnlitMaterial } from 'scengine-ts';
import { Random } from '../../../common/random.js';
import { range } from '../../maths/scalar.js';
import { ZERO } from '../../maths/vector.js';
import type { ShipState } from '../../sim/state.js';
import surface from './dust-fade.glsl';
import vertex from './dust-motion.glsl';

const MOTES = 420;
/** The side of the cube that they fill, in metres. */
const SPAN = 110;
/** Each is drawn as long as the ship goes in so many seconds. */
const EXPOSURE = 0.03;

/** Motes that stand still in the world, in a cube that wraps around to stay with a ship. */
export class Dust extends Mesh {
  constructor(layers: number) {
    const random = new Random(6);
    const positions = range(0, MOTES).flatMap(() => {
      const place = range(0, 3).map(() => random.between(-0.5, 0.5));
      return [...place, ...place];
    });
    const uvs = range(0, MOTES).flatMap(() => [0, 0, 1, 0]);
    const material = new UnlitMaterial({
      color: [0.4, 0.5, 0.65],
      blend: 'additive',
      vertex,
      surface,
      uniforms: { centre: ZERO, streak: ZERO },
    });
    super(new Geometry({ positions, uvs, mode: 'lines' }), material, { name: 'dust', layers, scale: SPAN });
  }

  follow({ pose, velocity }: ShipState): void {
    this.setPosition(pose.position);
    this.material.uniforms.centre = vec3.scale([], pose.position, 1 / SPAN);
    const streak = vec3.scaleAndAdd([], [0, 0.08, 0], velocity, EXPOSURE);
    this.material.uniforms.streak = vec3.scale(streak, streak, 1 / SPAN);
  }
}
