import { checkChoice, invalid } from '../../core/checks.js';
import { LoadError } from '../../core/errors.js';
import { OrthographicCamera, PerspectiveCamera, type Camera } from '../../scene/camera.js';
import { DirectionalLight } from '../../features/suns/directional-light.js';
import { PointLight, SpotLight } from '../../features/lamps/lamp.js';
import type { Light } from '../../features/lighting/light.js';
import type { Node } from '../../scene/node.js';
import type { GLTFFile } from './gltf-file.js';
import type { CameraJSON, LightJSON, NodeJSON } from './schema.js';
import { annotate } from './user-data.js';

/** The camera and the light of a node. One with impossible values is left out, with a warning. */
export function cameraAndLight(
  file: GLTFFile,
  { camera, extensions }: NodeJSON,
): { camera?: Node; light?: Node } {
  const attempt = <T extends { extras?: unknown }>(
    where: string,
    json: T,
    make: (json: T) => Node,
  ): Node | undefined => {
    try {
      const node = file.build(where, () => make(json));
      annotate(file, node, json);
      return node;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      file.warn(`${where} is left out. ${(error.cause as Error).message}`);
      return undefined;
    }
  };
  const light = extensions?.KHR_lights_punctual?.light;
  const lights = file.json.extensions?.KHR_lights_punctual?.lights;
  return {
    camera:
      camera === undefined
        ? undefined
        : attempt(`cameras[${camera}]`, file.json.cameras![camera], makeCamera),
    light: light === undefined ? undefined : attempt(`lights[${light}]`, lights![light], makeLight),
  };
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
