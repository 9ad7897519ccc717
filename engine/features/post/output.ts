import composeSource from '../../../shaders/post/compose.glsl';
import copySource from '../../../shaders/post/copy.glsl';
import type { Pass } from '../../render/pass.js';
import type { ViewDestination } from '../../render/view-destination.js';
import type { ViewFrame } from '../../render/view/view-plan.js';

/** Puts the finished picture in its viewport, unless tone mapping or the last filter has already. */
export const presentPass: Pass = {
  name: 'present',
  reads: ['light', 'display'],
  writes: ['output'],
  run(frame): void {
    if (!frame.color) return;
    const destination = frame.openDestination();
    if (frame.seeThrough && !destination.hdr) return compose(frame, destination);
    destination.over = frame.seeThrough && destination.liesOverAnother;
    frame.fullscreen(copySource, null, destination);
  },
};

/** Blending would mix displayed values. To mix light, the shader reads a copy of what lies under the view. */
function compose(frame: ViewFrame, destination: ViewDestination): void {
  const { device, targets, blanks } = frame.renderer;
  const { area, liesOverAnother } = destination;
  const under = liesOverAnother ? targets.borrow(area.width, area.height, 'rgba8') : null;
  if (under) {
    device.copy(destination.target, area, under.texture);
    under.inUse = false;
  }
  const uniforms = {
    backdrop: under ?? blanks.black,
    hasBackdrop: liesOverAnother,
    origin: [area.x, area.y],
  };
  frame.fullscreen(composeSource, uniforms, destination);
}
