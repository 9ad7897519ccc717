import {
  Node,
  StandardMaterial,
  UnlitMaterial,
  type Material,
  type StandardMaterialOptions,
} from 'scengine-ts';
import { GLOW, PAINT } from '../../../common/kit.js';
import { AMBER, CYAN, NAVY, SLATE } from '../../../common/palette.js';
import { PAD_SIZE, WALL_HEIGHT, type Stretch, type SurfaceCourse } from '../../courses/course.js';
import { mirrored, ribbon, type Corner } from './ribbon.js';
import { chequers, padArrows, roadColors, roadHeights, WALL_SHARE, type Theme } from './road-maps.js';

/** The road, its walls and its markings. `finish` is how the road shines. */
export function createTrack(course: SurfaceCourse, theme: Theme, finish: StandardMaterialOptions): Node {
  const { path, halfWidth: edge, gap } = course;
  const track = new Node({ name: 'track' });
  const lap = { from: gap.to, to: gap.from + path.length };
  const top = WALL_HEIGHT;

  const half: Corner[] = [[-edge, top, 0], [-edge, 0, WALL_SHARE]]; // prettier-ignore
  const road = [...half, ...mirrored(half)];
  const map = roadColors(theme);
  const surface = new StandardMaterial({ map, bumpMap: roadHeights(), bumpScale: 0.05, ...finish });
  track.add(ribbon(path, lap, road, surface, { step: 4 }));

  const flank: Corner[] = [[edge, top], [edge + 0.9, top], [edge + 1.8, -0.6], [edge - 4, -3.2]]; // prettier-ignore
  track.add(ribbon(path, lap, [...flank, ...mirrored(flank)], PAINT, { tint: SLATE, step: 8 }));
  const strip: Corner[] = [[edge - 0.12, top - 0.12], [edge - 0.12, top + 0.1], [edge + 0.2, top + 0.1]]; // prettier-ignore
  track.add(ribbon(path, lap, mirrored(strip), GLOW, { tint: theme.lights[0], step: 8, castShadows: false }));
  track.add(ribbon(path, lap, strip, GLOW, { tint: theme.lights[1], step: 8, castShadows: false }));
  addMarkings(track, course);
  return track;
}

function addMarkings(track: Node, { path, halfWidth, boostPads, gap }: SurfaceCourse): void {
  const lay = (stretch: Stretch, across: number, width: number, material: Material, tile: number): void => {
    const section: Corner[] = [[across - width / 2, 0.12, 0], [across + width / 2, 0.12, 1]]; // prettier-ignore
    track.add(ribbon(path, stretch, section, material, { tile, step: 4, castShadows: false }));
  };
  const arrows = padArrows();
  const pad = new UnlitMaterial({ map: arrows, color: [0.2, 2.4, 5] });
  const { width, length } = PAD_SIZE;
  for (const { along, across } of boostPads) {
    lay({ from: along - length / 2, to: along + length / 2 }, across, width, pad, length / 2);
  }
  const warning = new UnlitMaterial({ map: arrows, color: AMBER });
  for (const across of [-9, 0, 9]) lay({ from: gap.from - 24, to: gap.from }, across, 4, warning, 8);
  lay({ from: -3, to: 3 }, 0, 2 * halfWidth, new UnlitMaterial({ map: chequers() }), 6);

  // The ends of the deck, on each side of the gap.
  for (const [along, tint] of [
    [gap.from - 1.2, NAVY],
    [gap.to, CYAN],
  ] as const) {
    const end: Corner[] = [[-halfWidth, -3], [-halfWidth, 0.15], [halfWidth, 0.15], [halfWidth, -3]]; // prettier-ignore
    track.add(ribbon(path, { from: along, to: along + 1.2 }, end, GLOW, { tint }));
  }
}
