import { checkChoice, invalid } from '../../core/checks.js';
import { LoadError } from '../../core/errors.js';
import { OrthographicCamera, PerspectiveCamera, type Camera } from '../../scene/camera.js';
import { DirectionalLight } from '../../features/suns/directional-light.js';
import { PointLight, SpotLight } from '../../features/lamps/lamp.js';
import type { Light } from '../../features/lighting/light.js';
import type { Node } from '../../scene/node.js';
import type { GLTFFile } from './gltf-file.js';
import type { CameraJSON, LightJSON, NodeJSON } from './schema.js';

/** The camera and the light of a node. One with impossible values is left out, with a warning. */
export function camerasAndLights(file: GLTFFile, { camera, extensions }: NodeJSON): Node[] {
  const made: Node[] = [];
  const attempt = (where: string, make: () => Node): void => {
    try {
      made.push(file.build(where, make));
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      file.warn(`${where} is left out. ${(error.cause as Error).message}`);
    }
  };
  if (camera !== undefined) attempt(`cameras[${camera}]`, () => makeCamera(file.json.cameras![camera]));
  const light = extensions?.KHR_lights_punctual?.light;
  const lights = file.json.extensions?.KHR_lights_punctual?.lights;
  if (light !== undefined) attempt(`lights[${light}]`, () => makeLight(lights![light]));
  return made;
}

/** The aspect ratio is always the view's. */
function makeCamera({ name, perspective, orthographic }: CameraJSON): Camera {
  if (perspective) {
    const { yfov: fov, znear: near, zfar: far } = perspective;
    return new PerspectiveCamera({ name, fov, near, far });
  }
  if (!orthographic) throw invalid('Camera', 'its projection', 'perspective or orthographic', undefined);
  const { ymag, znear: near, zfar: far } = orthographic;
  return new OrthographicCamera({ name, height: 2 * Math.abs(ymag), near, far });
}

function makeLight({ name, type, color, intensity = 1, range, spot }: LightJSON): Light {
  checkChoice('Light', 'type', type, ['directional', 'point', 'spot']);
  if (type === 'directional') return new DirectionalLight({ name, color, intensity });
  // Some exporters write 0 for no range.
  const lamp = { name, color, intensity, range: range || undefined };
  if (type === 'point') return new PointLight(lamp);
  const innerAngle = Math.min(spot?.innerConeAngle ?? 0, Math.PI / 2);
  return new SpotLight({ ...lamp, angle: spot?.outerConeAngle, innerAngle });
}
