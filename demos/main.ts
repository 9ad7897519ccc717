// The picture at the top of the gallery: a racer in a planet's rings.
import {
  Engine,
  loadOBJ,
  Node,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  StatsOverlay,
  View,
} from 'scengine-ts';
import { showError, showUncaughtErrors } from './common/errors.js';
import { showLoading } from './common/loading.js';
import { adaptResolution, motion, runWhileSeen } from './common/pacing.js';
import { createRings, DUST } from './hero/rings.js';
import { createSpace } from './hero/space.js';
import { createGates, placeOnTrack, TRACK } from './hero/track.js';

/** In metres a second. */
const SPEED = 14;
/** Metres past the first gate, where it stands between the camera and the racer. */
const START = 3;

showUncaughtErrors();
const canvas = document.querySelector('canvas')!;
const engine = new Engine(canvas).on('error', showError);
showLoading(engine, canvas);
new StatsOverlay(engine, { parent: document.querySelector<HTMLElement>('.figures')!, details: false });

const scene = new Scene({ ambient: [0.1, 0.11, 0.18], fog: { color: '#564470', density: 0.003 } });
scene.add(createSpace(engine));
scene.add(createRings(100_000));
scene.add(createGates());
const flight = scene.add(new Node());
const racer = flight.add(await loadOBJ('art/racer.obj'));

// The camera rides along on a tilted mount. The wheel is left to scroll the page.
const mount = flight.add(new Node()).rotate([0, 0, 1], 0.16);
const camera = mount.add(new PerspectiveCamera({ fov: 0.8, position: [-7.8, 5, 8.6] }));
const controls = new OrbitControls(camera, canvas, {
  target: [0, 0.7, 0],
  canZoom: false,
  canPan: false,
  elevationLimits: [-0.15, 1.3],
});
const view = new View({ scene, camera });
// An upright screen must still be wide enough for the racer.
const fitWidth = (): void =>
  void (camera.fov = 2 * Math.atan(Math.max((0.52 * canvas.height) / canvas.width, 0.42)));
engine.on('resize', fitWidth);
fitWidth();

const pause = document.querySelector<HTMLInputElement>('#pause')!;
pause.checked = motion === 0;
const slowNote = document.querySelector<HTMLElement>('#slow')!;
let time = 0;

await engine.prepare(view);
adaptResolution(engine, view);
runWhileSeen(engine, canvas, ({ delta }) => {
  if (!pause.checked) time += Math.min(delta, 0.25);
  placeOnTrack(flight, (START + SPEED * time) / TRACK.radius);
  const sway = Math.sin(0.7 * time);
  racer
    .setPosition([0.5 * sway, 0.2 * Math.sin(1.1 * time), 0])
    .setRotation([0, 0, 0.08 * Math.cos(0.7 * time), 1]);
  // A software renderer is limited by the triangle count too, which a lower resolution does not help.
  if (view.resolutionScale < 0.7 && slowNote.hidden) {
    view.layers = ~DUST;
    slowNote.hidden = false;
  }
  controls.update(delta);
  engine.render(view);
});
