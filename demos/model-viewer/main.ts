import {
  DirectionalLight,
  getWorldBounds,
  loadGLTF,
  loadOBJ,
  Node,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  View,
  type AnimationPlayer,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { messageOf } from '../common/errors.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { studioSky } from '../common/skies.js';
import { Studio } from '../common/studio.js';
import { offerClips } from './clips.js';
import { acceptFiles, type Files } from './files.js';
import { ModelFiles, nameOf, urlOf, type FileSource } from './model-files.js';
import { reportMessages, reportModel, reportProgress } from './report.js';
import { explain, explainUnused, NO_MODEL } from './wording.js';

/** Where the camera starts. Both glTF and OBJ models face +Z as a rule, but our racer faces -Z. */
const FRONT = [-1, 0.55, 1];
const RACER_FRONT = [-1, 0.55, -1];

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ environment: studioSky(), environmentIntensity: 1.4 });
const studio = scene.add(new Studio());
const stand = scene.add(new Node());
const lights = scene.add(new Node());
const key = lights.add(
  new DirectionalLight({ direction: [0.6, -1, -0.45], color: '#fff1de', intensity: 2.8, shadows: true }),
);
const camera = new PerspectiveCamera({ fov: 0.55, position: RACER_FRONT });
const view = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, { autoRotate: 0.2 * motion });
const given = new ModelFiles();
let loading = new AbortController();
let player: AnimationPlayer | undefined;

/** Shows a model in place of the last, which stays if this one cannot be loaded. */
async function show(path: string, source?: FileSource, side = FRONT): Promise<void> {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const name = nameOf(path);
  const missing = source?.missing ?? new Set<string>();
  reportMessages({});
  reportProgress({ loaded: 0, total: 0 });
  try {
    const load = /\.obj$/i.test(path) ? loadOBJ : loadGLTF;
    const model = await load(urlOf(path), { fetch: source?.fetch, signal, onProgress: reportProgress });
    const bounds = getWorldBounds(model);
    if (!bounds) throw new Error(`${model.name} has no faces, lines or points to show.`);
    const radius = Math.hypot(...bounds.size) / 2 || 1;
    const [x, , z] = bounds.center;
    studio.setScale(radius).setPosition([x, bounds.min[1] - 0.002 * radius, z]);
    stand.clear().add(model);
    controls.distanceLimits = [0, 100 * radius];
    camera.setPosition(side.map((value, axis) => controls.target[axis] + radius * value));
    controls.frame(model);
    reportModel(model, bounds);
    player = offerClips(model);
    reportMessages({
      warnings: [...explain(name, model.warnings, missing), ...explainUnused(name, given.unused)],
    });
  } catch (error) {
    // A model that lacks one file may not yet have asked for the others.
    const warnings = missing.size > 0 ? [] : explainUnused(name, given.unused);
    if (!signal.aborted) reportMessages({ errors: explain(name, [messageOf(error)], missing), warnings });
  }
  if (!signal.aborted) reportProgress(null);
}

const chosen = { model: '' };
const showChosen = (): Promise<void> => show(chosen.model, given.source());
const chooser = gui.add(chosen, 'model', []).name('Model').onChange(showChosen).hide();

/** Files with a model among them replace the last. Any others complete it. */
async function open(files: Files): Promise<void> {
  if (files.size === 0) return;
  if (given.add(files)) {
    // After a new export of a whole folder, the same model is wanted.
    if (!given.models.includes(chosen.model)) chosen.model = given.models[0];
    chooser.options(given.models).show(given.models.length > 1);
  }
  if (chosen.model) await showChosen();
  else reportMessages({ errors: [NO_MODEL] });
}
acceptFiles((files) => files.then(open).catch((error) => reportMessages({ errors: [messageOf(error)] })));

gui.add(controls, 'autoRotate', -1, 1, 0.05).name('Turn');
gui.add(view, 'exposure', 0.2, 3, 0.05).name('Exposure');
gui.add(view, 'toneMapping', ['neutral', 'aces', 'none']).name('Tone mapping');
gui.add(key, 'shadows').name('Shadow');
gui.add(studio.floor, 'visible').name('Floor');
gui.add({ frame: (): unknown => controls.frame(stand) }, 'frame').name('Frame the model');

await show('../art/racer.obj', undefined, RACER_FRONT);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  player?.update(delta);
  controls.update(delta);
  // The key light goes round with the camera, so that every side is seen well lit.
  const [, y, , w] = camera.getRotation();
  lights.setRotation([0, y, 0, w]);
  engine.render(view);
});
