// One clone per object, through a half-float target as in our engine, with the usual single shadow map, 160 m wide.
import * as T from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export async function build({ placements, sun, antialias }, canvas) {
  const files = [...new Set(placements.map(({ file }) => file))];
  const loader = new GLTFLoader();
  const models = new Map(
    await Promise.all(files.map(async (file) => [file, (await loader.loadAsync(`/kit/${file}`)).scene])),
  );
  const renderer = new T.WebGLRenderer({
    canvas,
    antialias,
    preserveDrawingBuffer: true,
    outputBufferType: T.HalfFloatType,
  });
  renderer.toneMapping = T.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  const scene = new T.Scene();
  const light = new T.DirectionalLight(0xffffff, Math.PI);
  scene.background = new T.Color('#8fb4e0');
  light.castShadow = true;
  light.shadow.mapSize.set(2048, 2048);
  light.shadow.normalBias = 0.1;
  Object.assign(light.shadow.camera, { left: -80, right: 80, top: 80, bottom: -80, far: 300 });
  scene.add(light, light.target, new T.AmbientLight(0xffffff, 0.3 * Math.PI));
  for (const { file, position, yaw } of placements) {
    const model = models.get(file).clone();
    model.position.fromArray(position);
    model.rotation.y = yaw;
    model.traverse((node) => (node.castShadow = node.receiveShadow = true));
    scene.add(model);
  }
  const camera = new T.PerspectiveCamera(60, canvas.width / canvas.height, 0.1, 1000);
  await renderer.compileAsync(scene, camera);
  return ({ position, target }) => {
    camera.position.fromArray(position);
    camera.lookAt(...target);
    light.target.position.fromArray(target);
    light.position.fromArray(sun).multiplyScalar(-120).add(light.target.position);
    renderer.render(scene, camera);
  };
}
