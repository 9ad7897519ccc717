import {
  DirectionalLight,
  Mesh,
  Node,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  StandardMaterial,
  UnlitMaterial,
  View,
  type Geometry,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import culledSurface from './culled.glsl';
import { createGalaxy } from './galaxy.js';
import { cellOutlines, frustumScale, unitFrustum } from './outlines.js';
import selectedSurface from './selected.glsl';

/** The layer of what only the second camera sees. */
const DIAGRAM = 2;
/** The first camera's view: the same fractions as `.inset` in style.css. */
const INSET = [0.68, 0.66, 0.3, 0.3];

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ background: '#1a1c28' });
scene.add(new DirectionalLight({ direction: [-1, -1.5, -0.6], intensity: 4 }));
const culled = new UnlitMaterial({ surface: culledSurface });
const selected = new StandardMaterial({ surface: selectedSurface, roughness: 0.35 });
for (const mesh of createGalaxy(100_000, culled)) scene.add(mesh);

// The first camera circles the core on an arm.
const arm = scene.add(new Node());
const scout = arm.add(new PerspectiveCamera({ fov: 0.36, far: 240, position: [-70, 16, 190] }));
scout.lookAt([110, 0, 20]);
const scoutView = new View({ scene, camera: scout, viewport: INSET, layers: ~DIAGRAM });

const { edges, faces } = unitFrustum();
const frustum = scout.add(
  new Mesh(edges, new UnlitMaterial({ color: [1, 0.62, 0.25] }), { layers: DIAGRAM }),
);
const beam = new UnlitMaterial({ color: '#ffb35c', blend: 'additive', opacity: 0.012, doubleSided: true });
frustum.add(new Mesh(faces, beam, { layers: DIAGRAM }));

const cells = scene.octreeCells().filter(({ meshCount }) => meshCount > 0);
const deepest = Math.max(...cells.map(({ depth }) => depth));
const settings = { speed: motion, depth: deepest - 2 };
const outlines = (): Geometry => cellOutlines(cells.filter(({ depth }) => depth >= settings.depth));
const wire = new UnlitMaterial({ color: '#7dffd8', blend: 'alpha' });
const grid = scene.add(new Mesh(outlines(), wire, { layers: DIAGRAM }));

const camera = new PerspectiveCamera({ fov: 0.7, position: [140, 420, 430] });
const overview = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, { target: [20, -10, 30], distanceLimits: [20, 3000] });

gui.add(settings, 'speed', 0, 5, 0.1).name('Speed');
gui.add(scout, 'fov', 0.1, 1.5, 0.01).name('Field of view');
gui.add(scout, 'far', 20, 500, 1).name('Range');
gui.add(grid, 'visible').name('Show cells');
gui
  .add(settings, 'depth', 0, deepest, 1)
  .name('From depth')
  .onChange(() => (grid.geometry = outlines()));

let lit = new Set<Mesh>();
/** Asks the scene manager what the first camera selects, and lights just that. */
function lightSelection(): void {
  const selection = new Set(engine.sceneManager.update(scoutView).meshes());
  for (const mesh of lit) if (!selection.has(mesh)) mesh.material = culled;
  for (const mesh of selection) if (!lit.has(mesh)) mesh.material = selected;
  lit = selection;
}

const caption = document.querySelector('.inset .caption')!;
adaptResolution(engine, overview, scoutView);
engine.run(({ delta }) => {
  arm.rotate([0, 1, 0], 0.1 * settings.speed * delta);
  frustum.setScale(frustumScale(scout, canvas.width / canvas.height));
  // Lines are one pixel wide, so they are paler where pixels are few.
  wire.opacity = Math.min((canvas.height * overview.resolutionScale) / 6000, 0.3);
  lightSelection();
  caption.textContent = `${lit.size.toLocaleString('en')} selected`;
  controls.update(delta);
  engine.render(overview, scoutView);
});
