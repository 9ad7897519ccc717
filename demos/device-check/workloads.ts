// Large scenes, written the plain way, and their timing.
import {
  box,
  DirectionalLight,
  Mesh,
  PerspectiveCamera,
  plane,
  PointLight,
  Scene,
  StandardMaterial,
  View,
  type Engine,
  type StandardMaterialOptions,
} from 'scengine-ts';
import { Random } from '../common/random.js';

export interface Workload {
  name: string;
  boxes: number;
  /** The side of the field that they lie on, in metres. */
  span: number;
  material?: StandardMaterialOptions;
  moves?: boolean;
  shadows?: boolean;
  lamps?: number;
}

export const WORKLOADS: Workload[] = [
  { name: '100,000 still boxes', boxes: 100_000, span: 1000 },
  { name: '20,000 moving boxes', boxes: 20_000, span: 150, moves: true },
  { name: '10,000 transparent boxes', boxes: 10_000, span: 200, material: { opacity: 0.5 } },
  {
    name: '2,000 boxes, shadows and 64 lamps',
    boxes: 2000,
    span: 100,
    moves: true,
    shadows: true,
    lamps: 64,
  },
];

const LEAST_FRAMES = 3;
const MOST_FRAMES = 60;
const PATIENCE_MS = 1500;

function build({ boxes, span, material, shadows, lamps = 0 }: Workload): { view: View; meshes: Mesh[] } {
  const random = new Random(1);
  const place = (height: number): number[] => [
    random.between(-span, span) / 2,
    height,
    random.between(-span, span) / 2,
  ];
  const scene = new Scene({ background: '#8aa4c8' });
  scene.add(new DirectionalLight({ direction: [-1, -2, -1], shadows }));
  scene.add(new Mesh(plane({ size: span }), new StandardMaterial()));
  const shape = box();
  const paint = new StandardMaterial({ color: '#e0662f', ...material });
  const meshes = Array.from({ length: boxes }, () =>
    scene.add(new Mesh(shape, paint, { position: place(1) })),
  );
  for (let i = 0; i < lamps; i++) scene.add(new PointLight({ position: place(3), intensity: 20, range: 10 }));
  const camera = new PerspectiveCamera({ position: [0, 120, 120], far: 400 }).lookAt([0, 0, 0]);
  return { view: new View({ scene, camera }), meshes };
}

const median = (values: number[]): string => values.sort((a, b) => a - b)[values.length >> 1].toFixed(1);

/** A line of the report. A whole frame includes reading the picture back, which waits for the GPU. */
export async function timeWorkload(engine: Engine, workload: Workload): Promise<string> {
  const { view, meshes } = build(workload);
  await engine.prepare(view);
  const mainThread: number[] = [];
  const whole: number[] = [];
  const deadline = performance.now() + PATIENCE_MS;
  while (whole.length < LEAST_FRAMES || (whole.length < MOST_FRAMES && performance.now() < deadline)) {
    const start = performance.now();
    view.camera.translate([0.1, 0, 0]);
    if (workload.moves) for (const mesh of meshes) mesh.rotate([0, 1, 0], 0.02);
    engine.render(view);
    mainThread.push(performance.now() - start);
    await engine.readPixels();
    whole.push(performance.now() - start);
  }
  return `${workload.name}: main thread ${median(mainThread)} ms, whole frame ${median(whole)} ms, ${engine.stats.drawCalls} draws`;
}
