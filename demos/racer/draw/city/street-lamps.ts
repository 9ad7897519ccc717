import { BillboardLight, Node, PointLight, UnlitMaterial } from 'scengine-ts';
import { GLOW } from '../../../common/kit.js';
import { CREAM, NAVY } from '../../../common/palette.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { range } from '../../maths/scalar.js';
import { LAYER } from '../scenery.js';
import { isWithin, kitAt, whenNear } from '../surface/furniture.js';
import type { Theme } from '../surface/road-maps.js';

const BRIGHT = new UnlitMaterial({ color: [12, 12, 12] });
const SODIUM = '#ffb060';
/** In metres. */
const SPACING = 24;

/** Lamps that lean over the road, and beacons on its walls. Some light it, and all are mirrored in it. */
export function createStreetLamps({ path, halfWidth: edge, tunnel, gap }: SurfaceCourse, theme: Theme): Node {
  const lamps = new Node({ name: 'street lamps' });
  range(12, path.length - 12, SPACING).forEach((along, i) => {
    if (isWithin(along, tunnel, 6) || isWithin(along, gap, 4)) return;
    const post = kitAt(path, along);
    const shine = (position: number[], size: number[], color: string, intensity: number): void => {
      post.block(size, position, color, BRIGHT).castShadows = false;
      post.add(
        new BillboardLight({ position, color, intensity, range: 110, radius: 0.5, layers: LAYER.luxury }),
      );
    };
    for (const side of [-1, 1])
      shine([side * (edge - 0.2), 2.5, 0], [0.4, 1.1, 0.4], theme.lights[side < 0 ? 0 : 1], 45);
    const side = i % 2 ? 1 : -1;
    post.beam([side * (edge + 1), 0, 0], [side * (edge + 3), 8, 0], [0.6, 0.9], NAVY);
    post.beam([side * (edge + 3), 7.8, 0], [side * (edge - 7), 12.3, 0], [0.45, 0.8], CREAM);
    post.beam(
      [side * (edge + 2.4), 7.4, 0],
      [side * (edge - 3), 9.9, 0],
      [0.12, 0.2],
      theme.lights[i % 2],
      GLOW,
    );
    shine([side * (edge - 6.5), 11.4, 0], [2.6, 0.3, 0.9], SODIUM, 170);
    post.add(
      new PointLight({
        position: [side * 5, 11, 0],
        color: '#ffd0a0',
        intensity: 330,
        range: 30,
      }),
    );
    lamps.add(whenNear(0.04, post));
  });
  return lamps;
}
