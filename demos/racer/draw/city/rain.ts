import { Geometry, Mesh, UnlitMaterial, type Node } from 'scengine-ts';
import { Random } from '../../../common/random.js';
import { range } from '../../maths/scalar.js';
import { ZERO, type Vec3 } from '../../maths/vector.js';
import vertex from './rain.glsl';

/** Streaks around one ship, which lean with its speed. */
export class Rain extends Mesh {
  constructor(layers: number) {
    const random = new Random(9);
    const drops = range(0, 1400).map(() => [random.between(), random.between(), random.between()]);
    const geometry = new Geometry({
      positions: drops.flatMap((drop) => [...drop, ...drop]),
      uvs: drops.flatMap(() => [0, 0, 0, 1]),
      mode: 'lines',
    });
    const material = new UnlitMaterial({
      color: [0.05, 0.065, 0.1],
      blend: 'additive',
      vertex,
      uniforms: { middle: ZERO, travel: ZERO },
      boundsPadding: 60,
    });
    super(geometry, material, { name: 'rain', layers });
  }

  follow(ship: Node, velocity: Vec3): void {
    this.setPosition(ship.getPosition());
    this.material.uniforms.middle = ship.getPosition();
    this.material.uniforms.travel = velocity;
  }
}
