import { BillboardLight, Node, PointLight } from 'scengine-ts';
import { GLOW, PAINT } from '../../../common/kit.js';
import { CREAM, NAVY } from '../../../common/palette.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { range } from '../../maths/scalar.js';
import { LAYER } from '../scenery.js';
import { kitAt, whenNear } from './furniture.js';
import { mirrored, ribbon, type Corner } from './ribbon.js';
import type { Theme } from './road-maps.js';

const RIB_SPACING = 20;

/** A lined tube with lit ribs, and a portal at each end. */
export function createTunnel({ path, tunnel, halfWidth: edge }: SurfaceCourse, theme: Theme): Node {
  const whole = new Node({ name: 'tunnel' });
  const half: Corner[] = [[edge + 1, 0], [edge + 4, 5.5], [edge - 1, 11.5], [5, 13.5]]; // prettier-ignore
  const lining = [...half, ...mirrored(half)];
  whole.add(ribbon(path, tunnel, lining, PAINT, { tint: '#3d4866', step: 10 }));
  const shell = lining.map(([across, above]): Corner => [1.06 * across, 1.1 * above]).reverse();
  whole.add(ribbon(path, tunnel, shell, PAINT, { tint: CREAM, step: 10 }));

  const ribs = Math.round((tunnel.to - tunnel.from) / RIB_SPACING);
  for (const i of range(0, ribs + 1)) {
    const along = tunnel.from + ((tunnel.to - tunnel.from) * i) / ribs;
    const isPortal = i === 0 || i === ribs;
    const color = theme.lights[i % 2];
    const rib = kitAt(path, along);
    lining.slice(1).forEach(([x, y], side) => {
      const [from, to] = [[lining[side][0], lining[side][1], 0], [x, y, 0]]; // prettier-ignore
      const inset = ([across, above]: number[]): number[] => [0.93 * across, 0.4 + 0.89 * above, 0];
      if (isPortal) rib.beam(from, to, [2, 5], side % 2 ? NAVY : theme.stripe);
      else rib.beam(from, to, [1.6, 1.8], side % 2 ? CREAM : NAVY);
      if (side % 2 === 1 || i % 4 === 0) rib.beam(inset(from), inset(to), [0.3, 0.9], color, GLOW);
    });
    rib.add(new PointLight({ position: [0, 9, 0], color, intensity: 420, range: 30 }));
    for (const x of [-9, 0, 9]) {
      rib.add(
        new BillboardLight({
          position: [x, 11, 0],
          color,
          intensity: 60,
          range: 90,
          radius: 0.8,
          layers: LAYER.luxury,
        }),
      );
    }
    whole.add(isPortal ? rib : whenNear(0.08, rib));
  }
  return whole;
}
