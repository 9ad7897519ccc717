import { EngineError } from '../../core/errors.js';
import type { Pass } from '../../render/pass.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import type { Cascade } from '../../render/view-shadows.js';
import { AT, MAX_SUNS } from '../../render/view/view-uniforms.js';
import type { Light } from '../lighting/light.js';

const NO_CASCADES: readonly Cascade[] = [];
/** Stands in for infinity, which a GPU need not handle. */
const ENDLESS = 1e30;
const forward = /* @__PURE__ */ new Float64Array(3);
const eye = /* @__PURE__ */ new Float64Array(3);

/** Describes the view's directional lights, and their cascades, as common/globals.glsl lays them out. */
export const sunsPass: Pass = {
  name: 'suns',
  reads: ['shadows'],
  writes: ['lighting'],
  applies: (frame) => frame.state._selection.suns.length > 0,
  run(frame): void {
    const { _scene: scene, _selection: selection } = frame.state;
    const { floats, ints } = frame.uniforms;
    if (selection.suns.length > MAX_SUNS) {
      const message = `${scene}: a view can have at most ${MAX_SUNS} directional lights. Hide or remove the rest.`;
      frame.renderer.services.problems.report(scene, new EngineError('LIMIT_EXCEEDED', message));
    }
    const count = (ints[AT.sunCount] = Math.min(selection.suns.length, MAX_SUNS));
    let cascadeCount = 0;
    for (let i = 0; i < count; i++) {
      const sun = scene._store.nodes[selection.suns.items[i]] as Light;
      const cascades = frame.shadows?.cascadesOf(sun) ?? NO_CASCADES;
      const at = AT.suns + 12 * i;
      sun._worldForward(forward);
      for (let axis = 0; axis < 3; axis++) {
        floats[at + axis] = -forward[axis];
        floats[at + 4 + axis] = sun.color[axis] * sun.intensity;
      }
      floats[at + 3] = cascadeCount;
      floats[at + 7] = cascades.length;
      if (cascades.length === 0) continue;
      for (let axis = 0; axis < 3; axis++) floats[at + 8 + axis] = cascades[0].camera.axes[axis];
      floats[at + 11] = cascades[0].focus;
      for (const cascade of cascades) describeCascade(cascade, AT.cascades + 8 * cascadeCount++, frame);
    }
    frame.uniforms.touch();
  },
};

function describeCascade({ camera, layer, reach }: Cascade, at: number, frame: ViewFrame): void {
  const { floats } = frame.uniforms;
  camera.toOwnSpace(eye, frame.state._camera.position);
  const size = frame.textures.scSunShadows.width;
  const texelsPerMetre = size / (2 * camera.halfWidth);
  floats[at] = size / 2 + texelsPerMetre * eye[0];
  floats[at + 1] = size / 2 - texelsPerMetre * eye[1];
  floats[at + 2] = texelsPerMetre;
  floats[at + 3] = Math.min(reach, ENDLESS);
  floats[at + 4] = camera.zOffset + camera.zSlope * eye[2];
  floats[at + 5] = camera.zSlope;
  floats[at + 6] = layer;
  // Depths from -1 to 1 have been rounded to 24 bits on their way. From 0, they are finest near the receivers.
  floats[at + 7] = frame.renderer.device.capabilities.zeroToOneDepth ? 0 : 2 ** -22;
}
