import {
  DirectionalLight,
  fetchFromFiles,
  getWorldBounds,
  loadGLTF,
  loadOBJ,
  Node,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  View,
  type AnimationPlayer,
  type LoadOptions,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { messageOf } from '../common/errors.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { studioSky } from '../common/skies.js';
import { Studio } from '../common/studio.js';
import { offerClips } from './clips.js';
import { acceptFiles, type Files } from './files.js';
import { reportMessages, reportModel, reportProgress } from './report.js';

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ environment: studioSky(), environmentIntensity: 1.4 });
const studio = scene.add(new Studio());
const stand = scene.add(new Node());
const lights = scene.add(new Node());
const key = lights.add(
  new DirectionalLight({ direction: [0.6, -1, -0.45], color: '#fff1de', intensity: 2.8, shadows: true }),
);
const camera = new PerspectiveCamera({ fov: 0.55, position: [-1, 0.55, -1] });
const view = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, { autoRotate: 0.2 * motion });
let loading = new AbortController();
let player: AnimationPlayer | undefined;

/** Shows a model in place of the last, which stays if this one cannot be loaded. */
async function show(url: string, fetch?: LoadOptions['fetch']): Promise<void> {
  loading.abort();
  const { signal } = (loading = new AbortController());
  reportMessages('warning', []);
  reportProgress({ loaded: 0, total: 0 });
  try {
    const load = /\.obj$/i.test(url) ? loadOBJ : loadGLTF;
    const model = await load(url, { fetch, signal, onProgress: reportProgress });
    const bounds = getWorldBounds(model);
    if (!bounds) throw new Error(`${model.name} has no faces, lines or points to show.`);
    const radius = Math.hypot(...bounds.size) / 2 || 1;
    const [x, , z] = bounds.center;
    studio.setScale(radius).setPosition([x, bounds.min[1] - 0.002 * radius, z]);
    stand.clear().add(model);
    controls.distanceLimits = [0, 100 * radius];
    // The front of a glTF model faces +Z, and that of our racer -Z.
    const side = [-1, 0.55, load === loadGLTF ? 1 : -1];
    camera.setPosition(side.map((value, axis) => controls.target[axis] + radius * value));
    controls.frame(model);
    reportModel(model, bounds);
    player = offerClips(model);
  } catch (error) {
    if (!signal.aborted) reportMessages('error', [messageOf(error)]);
  }
  if (!signal.aborted) reportProgress(null);
}

let chooser = gui.add({ model: '' }, 'model', []).name('Model').hide();
function open(files: Files): void {
  // A name that starts with a dot is a system's own record, such as macOS's `._ship.obj`.
  const paths = [...files.keys()].filter((path) => /(^|\/)[^./][^/]*\.(glb|gltf|obj)$/i.test(path)).sort();
  if (paths.length === 0)
    throw new Error(
      'There is no .glb, .gltf or .obj file among these. Add it, with the files that it names.',
    );
  const showPath = (path: string): Promise<void> =>
    show(path.split('/').map(encodeURIComponent).join('/'), fetchFromFiles(files));
  chooser = chooser
    .options(paths)
    .onChange(showPath)
    .show(paths.length > 1);
  chooser.setValue(paths[0]);
}
acceptFiles((files) => files.then(open).catch((error) => reportMessages('error', [messageOf(error)])));

gui.add(controls, 'autoRotate', -1, 1, 0.05).name('Turn');
gui.add(view, 'exposure', 0.2, 3, 0.05).name('Exposure');
gui.add(view, 'toneMapping', ['neutral', 'aces', 'none']).name('Tone mapping');
gui.add(key, 'shadows').name('Shadow');
gui.add(studio.floor, 'visible').name('Floor');
gui.add({ frame: (): unknown => controls.frame(stand) }, 'frame').name('Frame the model');

await show('../art/racer.obj');
adaptResolution(engine, view);
engine.run(({ delta }) => {
  player?.update(delta);
  controls.update(delta);
  // The key light goes round with the camera, so that every side is seen well lit.
  const [, y, , w] = camera.getRotation();
  lights.setRotation([0, y, 0, w]);
  engine.render(view);
});
