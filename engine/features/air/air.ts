/*
 * Air that has light of its own, as a grid of froxels in front of a view (Wronski 2014). Fog and haze each add their light to it.
 * Whatever is fogged then looks it up, so that glass, particles and text lie in it rightly.
 */
import froxel from '../../../shaders/air/froxel.glsl';
import lookUp from '../../../shaders/air/look-up.glsl';
import slices from '../../../shaders/air/slices.glsl';
import sumSource from '../../../shaders/air/sum.glsl';
import { Vec4Block } from '../../gpu/buffer.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { reserveTextureUnit } from '../../render/draw/mesh-shaders.js';
import { onFirstUse } from '../../render/view/built-in-effect.js';
import { ORDER, registerFeature, type Feature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';

/** In metres. With no fog, the near slices reach to the first. */
const CLEAR_RANGE = 1000;
const HAZE_RANGE = 256_000;
/** In froxels along a tile's longer side. */
const HAZE_TILE = 32;
const LARGEST_TILE = 160;
const PIXELS_TO_A_FROXEL = 5;

/** Adds passes that draw the light and clarity of each slice into `to`. */
type AirStep = (to: ImageHandle) => void;

/** What a view's air is made of, as `view.part(AirContents)`. Features fill it in up to `ORDER.normal`. */
export class AirContents {
  fog: { readonly range: number; readonly draw: AirStep } | null = null;
  /** It is given the fog's slices, if there are any. */
  haze: ((to: ImageHandle, fog: ImageHandle | null) => void) | null = null;
}

export const installAir = /* @__PURE__ */ onFirstUse(() => {
  addChunks({
    'air/froxel.glsl': froxel,
    'air/look-up.glsl': lookUp,
    'air/slices.glsl': slices,
    'hooks/fog-functions': '#include "../air/look-up.glsl"',
    'hooks/fog': 'fog = scBehindAir(fog, position);',
  });
  reserveTextureUnit();
  registerFeature(Air, ORDER.normal + 1);
});

class Air implements Feature {
  plan(view: ViewPlan): void {
    const { bindings, width, height } = view;
    const { fog, haze } = view.part(AirContents);
    bindings.ScAirBlock = bindings.scAir = null;
    if (!fog && !haze) return;

    const longer = Math.max(width, height);
    const across = fog ? Math.min(Math.max(longer / PIXELS_TO_A_FROXEL, HAZE_TILE), LARGEST_TILE) : HAZE_TILE;
    const tile = [width, height].map((side) => Math.ceil((side * across) / longer));
    const range = fog?.range ?? CLEAR_RANGE;
    const block = (bindings.ScAirBlock = view.retained(Vec4Block, Air));
    block.floats.set([range, Math.log2(Math.max(HAZE_RANGE / range, 2)), ...tile]);
    block.upload();

    const drawn = (step: AirStep): ImageHandle => {
      const format = view.services.device.hdrFormat;
      const image = view.graph.createImage({ width: 8 * tile[0], height: 8 * tile[1], format });
      step(image);
      return image;
    };
    const ofFog = fog && drawn(fog.draw);
    const own = haze ? drawn((to) => haze(to, ofFog)) : ofFog!;
    const summed = (screen: ImageHandle, addsRows: boolean): ImageHandle =>
      drawn((to) =>
        view.addFullscreen(sumSource, { name: 'air', color: [to], screen, uniforms: { addsRows } }),
      );
    bindings.scAir = summed(summed(own, false), true);
  }
}
