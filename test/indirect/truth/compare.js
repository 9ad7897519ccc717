import * as S from 'scengine-ts';

export const SIZE = { width: 384, height: 216 };
const BLOCK = 8;

/** Builds one of scenes.js the plain way. `kit` is the URL of the folder with its models. */
export async function viewOf({ camera, sky, exposure, sun, lamps = [], boxes, models = [] }, kit) {
  const scene = new S.Scene({ background: sky, ambient: sky });
  const cube = S.box();
  const matte = { roughness: 1, specular: 0 };
  if (sun) scene.add(new S.DirectionalLight({ ...sun, shadows: true }));
  for (const lamp of lamps) scene.add(new S.PointLight({ ...lamp, shadows: true }));
  for (const { position, size, yaw, color, emissive = [0, 0, 0] } of boxes) {
    const material = new S.StandardMaterial({ color, emissive, ...matte });
    scene.add(new S.Mesh(cube, material, { position, scale: size })).rotate([0, 1, 0], yaw);
  }
  const loaded = new Map();
  for (const { file, position, yaw } of models) {
    if (!loaded.has(file)) loaded.set(file, await S.loadGLTF(`${kit}/${file}`));
    const model = scene.add(loaded.get(file).clone()).setPosition(position).rotate([0, 1, 0], yaw);
    model.traverse((node) => node.material && Object.assign(node.material, matte));
  }
  const eye = new S.PerspectiveCamera({ position: camera.position, fov: camera.fov, near: 0.02 });
  const effects = [S.indirectLight(), S.ssao()];
  return new S.View({ scene, camera: eye.lookAt(camera.target), exposure, toneMapping: 'none', effects });
}

export async function referenceOf(name) {
  const response = await fetch(new URL(`./references/${name}.png`, import.meta.url));
  const image = await createImageBitmap(await response.blob(), { colorSpaceConversion: 'none' });
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** In 8-bit levels, over blocks of 1/48 of the width: the mean error, and the least of the worst twentieth. */
export function errorsOf(picture, { width, height, data }) {
  const errors = Array.from({ length: width * height }, (_, block) => {
    const [left, top] = [BLOCK * (block % width), BLOCK * Math.floor(block / width)];
    const pixels = Array.from({ length: BLOCK ** 2 }, (_, i) =>
      picture.rgba(left + (i % BLOCK), top + Math.floor(i / BLOCK)),
    );
    return mean(
      [0, 1, 2].map((channel) =>
        Math.abs(mean(pixels.map((pixel) => pixel[channel])) - data[4 * block + channel]),
      ),
    );
  }).sort((a, b) => a - b);
  return { mean: mean(errors), worst: errors[Math.floor(0.95 * errors.length)] };
}

function mean(values) {
  return values.reduce((sum, value) => sum + value) / values.length;
}
