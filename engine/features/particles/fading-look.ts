import fragmentStage from '../../../shaders/particles/fading-fragment.glsl';
import look from '../../../shaders/particles/fading-look.glsl';
import { addChunks } from '../../shader/chunks.js';
import type { QuadList } from '../transparency/quad-list.js';
import type { FadingNode } from './fading-node.js';

/** The fragment stage that particles and trails share. */
export const FADING_STAGE = 'particles/fading-fragment.glsl';

addChunks({ [FADING_STAGE]: fragmentStage, 'particles/fading-look.glsl': look });

/** Appends a node's look, as `lookAt` in particles/fading-look.glsl reads it. */
export function addLook(
  list: QuadList,
  { color, opacity, blend }: FadingNode,
  sizes: readonly number[],
): void {
  const at = list.allocate(1 + 2 * Math.max(color.length, opacity.length, sizes.length));
  const { ints, floats } = list.table;
  ints[at] = color.length;
  ints[at + 1] = opacity.length;
  ints[at + 2] = sizes.length;
  ints[at + 3] = blend === 'additive' ? 0 : 1;
  for (let stop = 0; stop < color.length; stop++) floats.set(color[stop], at + 4 + 8 * stop);
  for (let stop = 0; stop < opacity.length; stop++) floats[at + 7 + 8 * stop] = opacity[stop];
  for (let stop = 0; stop < sizes.length; stop++) floats[at + 8 + 8 * stop] = sizes[stop];
}
