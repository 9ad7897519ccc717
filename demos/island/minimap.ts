import {
  cone,
  Line,
  Mesh,
  OrthographicCamera,
  plane,
  sphere,
  UnlitMaterial,
  View,
  type Node,
  type Scene,
} from 'scengine-ts';
import { MAP } from './layers.js';

/** The metres that it spans, and its share of the canvas's shorter side. */
const SPAN = 130;
const SHARE = 0.27;
/** Markers float at this height, above everything. */
const ALTITUDE = 70;

const INK = new UnlitMaterial({ name: 'map' });
const DOT = sphere({ radius: 2.4, segments: 10 });
const marker = { layers: MAP, castShadows: false };

/** A second view of the same scene, from above, with north up. */
export class Minimap {
  readonly view: View;
  readonly #route: Line;

  constructor(scene: Scene, hero: Node) {
    const camera = new OrthographicCamera({ height: SPAN, far: 200 }).rotate([1, 0, 0], -Math.PI / 2);
    this.view = new View({ scene, camera, layers: MAP, fog: null, background: '#1f6f96', shadows: false });
    scene.add(new Mesh(plane({ size: 999 }), INK, { ...marker, tint: '#2b8fb3' }));
    const arrow = new Mesh(cone({ radius: 3.2, height: 9, segments: 4 }), INK, {
      ...marker,
      position: [0, ALTITUDE, 0],
    });
    hero.add(arrow).rotate([1, 0, 0], Math.PI / 2);
    this.#route = scene.add(new Line({ layers: MAP, width: 2, dash: [3, 2.5], color: '#fff' }));
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ];
    const points = corners.flatMap(([x, y]) => [(x * SPAN) / 2, (y * SPAN) / 2, -1]);
    scene.add(camera).add(new Line({ layers: MAP, points, width: 5, color: '#10131e' }));
  }

  track(enemy: Node): void {
    enemy.add(new Mesh(DOT, INK, { ...marker, position: [0, ALTITUDE - 10, 0], tint: '#ff3b30' }));
  }

  /** Centres it on the hero, and shows the way to a goal. */
  update({ width, height }: HTMLCanvasElement, [x, , z]: readonly number[], goal: readonly number[]): void {
    const side = SHARE * Math.min(width, height);
    this.view.viewport = [1 - (1.08 * side) / width, 1 - (1.08 * side) / height, side / width, side / height];
    this.view.camera.setPosition([x, 150, z]);
    this.#route.points = [goal[0], ALTITUDE - 15, goal[2], x, ALTITUDE - 15, z];
  }
}
