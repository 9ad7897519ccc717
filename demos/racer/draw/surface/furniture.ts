import { linearColor, LOD, Node, StandardMaterial, Text } from 'scengine-ts';
import { lathe } from '../../../common/facets.js';
import { GLOW, Kit } from '../../../common/kit.js';
import { AMBER, CREAM, CYAN, NAVY, SLATE, STEEL } from '../../../common/palette.js';
import { Random } from '../../../common/random.js';
import type { Stretch, SurfaceCourse } from '../../courses/course.js';
import type { Path } from '../../courses/path.js';
import { range } from '../../maths/scalar.js';
import { TEAMS } from '../../sim/state.js';
import type { Theme } from './road-maps.js';
import { lettering, sign } from './signs.js';

const GLASS = new StandardMaterial({
  color: '#58c8f0',
  roughness: 0.1,
  opacity: 0.3,
  doubleSided: true,
});
const PYLON = lathe(6, [[2.6, 0], [1.6, 0.75], [4.5, 1]]); // prettier-ignore
const SPECTATOR = lathe(4, [[0.4, 0], [0.45, 0.9], [0.15, 1.5]]); // prettier-ignore
/** Of curvature: where a bend needs warning arrows and glass. */
const BEND = 1 / 240;

/** An empty kit on the road, facing along it. */
export function kitAt(path: Path, along: number): Kit {
  return new Kit({ position: path.pointAt(along), rotation: path.rotationAt(along) });
}

/** Leaves a thing out once it spans less than `minSize` of the view. */
export function whenNear<Thing extends Node>(minSize: number, node: Thing): LOD {
  return new LOD({ levels: [{ node, minSize }] });
}

export function isWithin(along: number, { from, to }: Stretch, margin = 0): boolean {
  return along > from - margin && along < to + margin;
}

/** What stands by any road: pylons, gantries, grandstands, hoardings and the glass round the bends. */
export function createFurniture(course: SurfaceCourse, theme: Theme, brightness: number): Node {
  const { path, gap, tunnel, checkpoints } = course;
  const furniture = new Kit({ name: 'furniture' });
  for (const along of range(gap.to + 8, gap.from + path.length, 62)) {
    const [x, y, z] = path.pointAt(along, 0, -2.5);
    const isOverRoad = range(0, path.length, 10).some((other) => {
      const point = path.pointAt(other);
      return point[1] < y - 12 && Math.hypot(point[0] - x, point[2] - z) < 24;
    });
    if (!isOverRoad) furniture.part(PYLON, [x, -10, z], CREAM).setScale([1.4, y + 10, 1.4]);
  }

  for (const along of checkpoints) {
    const gantry = gantryAt(course, along, theme);
    const text = along === path.length ? 'START · FINISH' : 'CHECKPOINT';
    const color = linearColor(CREAM).map((channel) => channel * brightness);
    gantry.block([20.4, 4.4, 0.2], [0, 12.4, 1.2], '#0a1226');
    gantry.add(new Text({ text, color, size: 2.1, weight: 900, italic: true, position: [0, 14.6, 1.35] }));
    furniture.add(whenNear(0.04, gantry));
  }
  for (const along of range(-130, 110, 44)) {
    for (const side of [-1, 1]) furniture.add(whenNear(0.05, grandstand(course, along, side, theme)));
  }

  const adverts = TEAMS.map(({ name, color }) => lettering(name, color, brightness));
  const arrows = ['< < <', '> > >'].map((text) => lettering(text, AMBER, brightness));
  range(150, path.length - 160, 16).forEach((along, i) => {
    if (isWithin(along, tunnel, 20) || isWithin(along, gap, 20)) return;
    const { curvature } = path.frameAt(along);
    const outside = curvature > 0 ? -1 : 1;
    const isBend = Math.abs(curvature) > BEND;
    if (isBend) furniture.add(whenNear(0.03, glassPane(course, along, outside)));
    if (i % (isBend ? 4 : 7) !== 0) return;
    const face = isBend && i % 12 !== 0 ? arrows[curvature > 0 ? 1 : 0] : adverts[i % 5];
    const hoarding = kitAt(path, along);
    const board = hoarding.add(new Kit({ position: [outside * (course.halfWidth + 7), 0, 0] }));
    board.rotate([0, 1, 0], -0.6 * outside).add(sign(face, [0, 7.2, 0.3], 13));
    board.block([13.8, 4, 0.5], [0, 5.2, 0], CREAM);
    board.beam([-outside * 7, -1, 0], [0, 5.4, -0.3], [0.7, 0.5], NAVY);
    furniture.add(whenNear(0.025, hoarding));
  });
  return furniture;
}

function gantryAt({ path, halfWidth: edge }: SurfaceCourse, along: number, theme: Theme): Kit {
  const gantry = kitAt(path, along);
  for (const side of [-1, 1]) {
    gantry.beam([side * (edge + 1.5), -2, 0], [side * (edge + 5.5), 8, 0], [2, 3], NAVY);
    gantry.beam([side * (edge + 5.5), 7.2, 0], [side * (edge - 3.5), 16, 0], [2.2, 2.6], theme.stripe);
    gantry.beam([side * (edge + 3.6), 7.6, 1.4], [side * (edge - 3), 14, 1.4], [0.3, 0.2], CYAN, GLOW);
    gantry.beam([side * (edge + 5.5), 8, 0], [side * (edge + 8), 21, 0], [0.5, 1.6], CREAM);
  }
  gantry.block([22, 5.6, 2.4], [0, 11.8, 0], CREAM);
  for (const x of range(-9, 10, 3)) gantry.block([1.6, 0.3, 1.6], [x, 11.5, 0], '#ffe9d0', GLOW);
  return gantry;
}

function grandstand({ path, halfWidth }: SurfaceCourse, along: number, side: number, theme: Theme): Kit {
  const random = new Random(along + side);
  const place = kitAt(path, along);
  const stand = place.add(new Kit({ position: [side * (halfWidth + 11), 0, 0], scale: [side, 1, 1] }));
  for (const row of range(0, 7)) {
    stand.block([2, 1.3, 38], [2 * row, 1 + 1.2 * row, 0], row % 2 ? SLATE : STEEL);
    for (const z of range(-18, 18.5, 1.2)) {
      if (random.between() < 0.8)
        stand.part(
          SPECTATOR,
          [2 * row, 2.3 + 1.2 * row, z],
          random.pick([CREAM, NAVY, random.pick(TEAMS).color]),
        );
    }
  }
  stand.block([0.6, 16, 39], [-1.3, -13, 0], theme.stripe);
  for (const z of [-19, 0, 19]) {
    stand.beam([8, -16, z], [15, 15, z], [1.4, 0.8], NAVY);
    stand.beam([15.5, 14, z], [-3, 19, z], [0.9, 0.8], NAVY);
  }
  stand.beam([14, 15, 0], [-2, 19.3, 0], [0.3, 39], CREAM);
  stand.block([0.3, 0.3, 38], [-2.6, 18.2, 0], theme.lights[side < 0 ? 0 : 1], GLOW);
  return place;
}

function glassPane({ path, halfWidth }: SurfaceCourse, along: number, side: number): Kit {
  const pane = kitAt(path, along);
  const x = side * (halfWidth + 0.6);
  pane.add(sign(GLASS, [x, 3.9, 0], 15.4, 3.2)).rotate([0, 1, 0], Math.PI / 2);
  pane.block([0.35, 3.7, 0.6], [x, 2, 8], NAVY);
  return pane;
}
