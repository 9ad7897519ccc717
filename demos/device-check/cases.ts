// Small scenes whose colours follow from the maths. Each is seen from the front, with x and y from -1 to 1.
import {
  BillboardLight,
  bloom,
  box,
  DirectionalLight,
  Filter,
  Geometry,
  Mesh,
  Mirror,
  Node,
  OrthographicCamera,
  ParticleEmitter,
  PerspectiveCamera,
  plane,
  PointLight,
  quad,
  Scene,
  Skin,
  sphere,
  SpotLight,
  Sprite,
  ssao,
  StandardMaterial,
  Texture,
  UnlitMaterial,
  View,
  ViewTexture,
  type SceneOptions,
  type StandardMaterialOptions,
  type ViewOptions,
} from 'scengine-ts';

type Rgb = [number, number, number];

/** A place in the picture, and the linear light that it must show: exactly, or between two bounds. */
export type Probe = [x: number, y: number, least: Rgb, most?: Rgb];

export interface PictureCase {
  name: string;
  view(): View;
  probes: Probe[];
}

const grey = (level: number): Rgb => [level, level, level];
const BLACK = grey(0);
const WHITE = grey(1);
const RED: Rgb = [1, 0, 0];
const GREEN: Rgb = [0, 1, 0];
const BLUE: Rgb = [0, 0, 1];
const X = [1, 0, 0];
const Y = [0, 1, 0];
const Z = [0, 0, 1];

function front(nodes: Node[], sceneOptions?: SceneOptions, options?: Partial<ViewOptions>): View {
  const scene = new Scene({ background: BLACK, ambient: BLACK, ...sceneOptions });
  for (const node of nodes) scene.add(node);
  const camera = new OrthographicCamera({ height: 2, position: [0, 0, 5] });
  return new View({ scene, camera, toneMapping: 'none', ...options });
}

/** It shows the same part of the plane z = 0 as the orthographic camera. */
const lens = (distance: number): PerspectiveCamera =>
  new PerspectiveCamera({ fov: 2 * Math.atan(1 / distance), position: [0, 0, distance] });
const card = (options: ConstructorParameters<typeof UnlitMaterial>[0], z = 0): Mesh =>
  new Mesh(quad({ size: 1.5 }), new UnlitMaterial({ doubleSided: true, ...options }), {
    position: [0, 0, z],
  });
const matte = (options?: StandardMaterialOptions): StandardMaterial =>
  new StandardMaterial({ roughness: 1, specular: 0, ...options });
const wall = (options?: StandardMaterialOptions, size = 2): Mesh => new Mesh(quad({ size }), matte(options));
const block = (x = 0, material = matte()): Mesh =>
  new Mesh(box({ size: 0.5 }), material, { position: [x, 0, 1] });
const sun = (direction: number[]): DirectionalLight => new DirectionalLight({ direction, shadows: true });
const texels = (...rgba: number[]): Texture =>
  new Texture({ width: rgba.length / 4, height: 1, data: new Uint8Array(rgba) }, { filter: 'nearest' });
const SLANTED = grey(Math.SQRT1_2);

function farAway(view: View): View {
  const world = new Node({ position: [1e7, 0, -1e7] });
  for (const node of [...view.scene.children, view.camera]) world.add(node);
  view.scene.add(world);
  return view;
}

function skinned(): Node[] {
  const { positions, indices } = quad({ size: 0.5 });
  const weights = Array.from({ length: 16 }, (_, i) => (i % 4 === 0 ? 1 : 0));
  const geometry = new Geometry({ positions, indices, joints: new Uint16Array(16), weights });
  const joint = new Node({ position: [0.6, 0, 0] });
  const mesh = new Mesh(geometry, new UnlitMaterial({ color: GREEN }));
  mesh.skin = new Skin({
    joints: [joint],
    inverseBindMatrices: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  });
  return [joint, mesh];
}

function particles(): Node {
  const emitter = new ParticleEmitter({
    rate: 0,
    speed: 0,
    lifetime: 100,
    size: 1,
    opacity: 1,
    color: GREEN,
    map: texels(255, 255, 255, 255),
  });
  emitter.burst(1);
  return emitter;
}

function wetRoad(): View {
  const road = new Mesh(plane({ size: 60 }), new StandardMaterial({ color: BLACK, roughness: 0.3 }));
  const camera = new PerspectiveCamera({ position: [0, 2, 5] }).lookAt([0, 0, 0]);
  return front([road, new BillboardLight({ position: [0, 4, -10], intensity: 40 })], {}, { camera });
}

/** The block starts low, and moves up once it has been drawn. Its old shadow must go, and that of the still ball must stay. */
function movingShadow(): View {
  const mover = block(-0.5);
  const ball = new Mesh(sphere({ radius: 0.2, segments: 80 }), matte(), { position: [-0.5, 0.6, 1] });
  const heights = [-0.6, -0.5, 0];
  const uniforms = { height: (): number => mover.setPosition([-0.5, heights.shift() ?? 0, 1]).position[1] };
  const surface = 'uniform float height; void surface(inout Surface s) {}';
  return front([wall({ surface, uniforms }), mover, ball, sun([1, 0, -1])], {}, { lodError: 0 });
}

export const CASES: PictureCase[] = [
  {
    name: 'Unlit colour',
    view: () => front([card({ color: [0.2, 0.5, 0.8] })]),
    probes: [
      [0, 0, [0.2, 0.5, 0.8]],
      [0.9, 0.9, BLACK],
    ],
  },
  {
    name: 'sRGB texture',
    view: () => front([card({ map: texels(188, 0, 0, 255, 0, 0, 188, 255) })]),
    probes: [
      [-0.4, 0, [0.5, 0, 0]],
      [0.4, 0, [0, 0, 0.5]],
    ],
  },
  {
    name: 'Cut-out',
    view: () => front([card({ map: texels(0, 255, 0, 255, 255, 0, 0, 0), alphaCutoff: 0.5 })]),
    probes: [
      [-0.4, 0, GREEN],
      [0.4, 0, BLACK],
    ],
  },
  {
    name: 'Light above 1',
    view: () => front([card({ color: grey(8) }), card({ color: BLACK, opacity: 0.9375 }, 1)]),
    probes: [[0, 0, grey(0.5)]],
  },
  {
    name: 'Tone mapping',
    view: () => front([card({ color: [0.6, 0.3, 0.1] })], {}, { toneMapping: 'neutral' }),
    probes: [[0, 0, [0.6, 0.3, 0.1]]],
  },
  {
    name: 'Antialiased edge',
    view: () => front([card({}).translate([1 / 128, 0, 0])]),
    probes: [[0.757, 0, grey(0.2), grey(0.8)]],
  },
  {
    name: 'Fog',
    view: () => front([card({ color: RED })], { fog: { color: BLUE, density: Math.LN2 / 5 } }),
    probes: [[0, 0, [0.5, 0, 0.5]]],
  },
  {
    name: 'Distant depth',
    view: () => front([card({ color: GREEN }), card({ color: RED }, -0.5)], {}, { camera: lens(2000) }),
    probes: [
      [-0.5, 0.3, GREEN],
      [0.5, -0.3, GREEN],
    ],
  },
  {
    name: 'Many shapes in a batch',
    view: () =>
      front(
        Array.from(
          { length: 100 },
          (_, i) =>
            new Mesh(box({ size: 0.15 + i / 1e4 }), new UnlitMaterial(), {
              position: [0.2 * (i % 10) - 0.9, 0.2 * Math.floor(i / 10) - 0.9, 0],
              tint: [(i % 10) / 10, i / 100, 0],
            }),
        ),
      ),
    probes: [
      [0.1, 0.1, [0.5, 0.55, 0]],
      [0.9, 0.9, [0.9, 0.99, 0]],
    ],
  },
  {
    name: 'Mirrored mesh',
    view: () => front([new Mesh(sphere({ radius: 0.8 }), matte(), { scale: [-1, 1, 1] }), sun([0, 0, -1])]),
    probes: [
      [0, 0, WHITE],
      [0.48, 0, grey(0.76), grey(0.84)],
    ],
  },
  {
    name: 'Skin',
    view: () => front(skinned()),
    probes: [
      [0.6, 0, GREEN],
      [0, 0, BLACK],
    ],
  },
  {
    name: 'Vertex function',
    view: () => front([card({ vertex: 'void vertex(inout Vertex v) { v.position.x *= 0.5; }' })]),
    probes: [
      [0.2, 0, WHITE],
      [0.6, 0, BLACK],
    ],
  },
  {
    name: 'Surface function',
    view: () =>
      front([
        card({
          surface: 'uniform vec3 own; void surface(inout Surface s) { s.color = own * step(0.5, s.uv.x); }',
          uniforms: { own: GREEN },
        }),
      ]),
    probes: [
      [0.4, 0, GREEN],
      [-0.4, 0, BLACK],
    ],
  },
  {
    name: 'Blending',
    view: () => front([card({ color: RED, opacity: 0.5 }, 1), card({ color: BLUE, opacity: 0.5 })]),
    probes: [[0, 0, [0.5, 0, 0.25]]],
  },
  {
    name: 'Panes that cross',
    view: () =>
      front([
        card({ color: RED, opacity: 0.5 }).rotate(Y, 0.5),
        card({ color: BLUE, opacity: 0.5 }).rotate(Y, -0.5),
      ]),
    probes: [
      [-0.3, 0, [0.5, 0, 0.25]],
      [0.3, 0, [0.25, 0, 0.5]],
    ],
  },
  {
    name: 'A sign in a wall',
    view: () =>
      front(
        [
          card({ color: BLUE }).setScale(3).rotate(X, -1),
          card({ color: RED, opacity: 0.5 }).rotate(X, -1).rotate(Z, 0.4),
        ],
        {},
        { camera: lens(4) },
      ),
    probes: [-0.4, -0.2, 0, 0.2, 0.4].map((x) => [x, x / 3, [0.5, 0, 0.5]]),
  },
  {
    name: 'Sprite',
    view: () => front([new Sprite({ color: GREEN }).rotate(Y, 1.5)]),
    probes: [[0.4, 0.4, GREEN]],
  },
  {
    name: 'Particles',
    view: () => front([particles()]),
    probes: [
      [0, 0, GREEN],
      [0.8, 0, BLACK],
    ],
  },
  { name: 'Ambient light', view: () => front([wall()], { ambient: grey(0.4) }), probes: [[0, 0, grey(0.4)]] },
  {
    name: 'Environment',
    view: () =>
      front([new Mesh(sphere({ radius: 0.8 }), new StandardMaterial({ metallic: 1, roughness: 0.5 }))], {
        environment: texels(188, 188, 188, 255, 188, 188, 188, 255),
      }),
    probes: [
      [0, 0, grey(0.5)],
      [0.5, 0, grey(0.5)],
    ],
  },
  {
    name: 'Normal map',
    view: () => front([wall({ normalMap: texels(218, 128, 218, 255) }), sun([0, 0, -1])]),
    probes: [[0, 0, SLANTED]],
  },
  {
    name: 'Sun shadow',
    view: () => front([wall(), block(-0.6), sun([1, 0, -1])]),
    probes: [
      [0.4, 0, BLACK],
      [0.4, 0.7, SLANTED],
    ],
  },
  {
    name: 'No acne on a wide wall',
    view: () => front([wall({}, 1000), block(400), block(-400), sun([3, 0, -1])], {}, { camera: lens(30) }),
    probes: [-0.8, -0.5, -0.2, 0.1, 0.4, 0.7].map((x) => [x, x, grey(Math.sqrt(0.1))]),
  },
  {
    name: 'Shadow 14,000 km out',
    view: () => farAway(front([wall(), block(-0.6), sun([1, 0, -1])])),
    probes: [
      [0.4, 0, BLACK],
      [0.4, 0.7, SLANTED],
    ],
  },
  {
    name: 'Shadow of glass',
    view: () => front([wall(), block(-0.6, matte({ opacity: 0.5 })), sun([1, 0, -1])]),
    probes: [[0.4, 0, grey(0.5 * Math.SQRT1_2)]],
  },
  {
    name: 'Point light',
    view: () => front([wall(), new PointLight({ position: [0, 0, 1], intensity: 0.8 * Math.PI })]),
    probes: [
      [0, 0, grey(0.8)],
      [0.75, 0, grey(0.8 * 0.8 ** 3)],
    ],
  },
  {
    name: 'Spot light',
    view: () =>
      front([
        wall(),
        new SpotLight({ position: [0, 0, 1], angle: 0.5, innerAngle: 0.3, intensity: 0.8 * Math.PI }),
      ]),
    probes: [
      [0, 0, grey(0.8)],
      [0.75, 0, BLACK],
    ],
  },
  {
    name: 'Lamp shadow',
    view: () =>
      front([wall(), block(), new PointLight({ position: [0, 0, 2], intensity: 8, shadows: true })]),
    probes: [
      [0.45, 0, BLACK],
      [0.9, 0, grey(16 / Math.PI / 4.81 ** 1.5)],
    ],
  },
  {
    name: 'SSAO',
    view: () =>
      front(
        [wall(), block().setPosition([0, 0, -0.1])],
        { ambient: grey(0.8) },
        { effects: [ssao({ radius: 0.4 })] },
      ),
    probes: [
      [0.95, 0.95, grey(0.8)],
      [0.29, 0, grey(0.1), grey(0.72)],
    ],
  },
  {
    name: 'Bloom',
    view: () => front([card({ color: grey(8) }).setScale(0.3)], {}, { effects: [bloom()] }),
    probes: [[0.3, 0, grey(0.02), grey(0.98)]],
  },
  {
    name: 'Filter with depth',
    view: () =>
      front(
        [card({})],
        {},
        {
          effects: [
            new Filter({
              source:
                'vec4 pixel(vec2 uv) { return vec4(0, float(abs(screenDepth(uv) - 5.0) < 0.01), 0, 1); }',
            }),
          ],
        },
      ),
    probes: [
      [0, 0, GREEN],
      [0.9, 0, BLACK],
    ],
  },
  {
    name: 'Mirror',
    view: () => front([new Mirror({ size: 2 }), card({ color: RED }, 6).translate([0.9, 0, 0])]),
    probes: [
      [0.5, 0, RED],
      [-0.5, 0, BLACK],
    ],
  },
  {
    name: 'Monitor',
    view: () =>
      front([
        card({
          map: new ViewTexture({
            scene: new Scene({ background: GREEN }),
            camera: lens(1),
            width: 16,
            height: 16,
          }),
        }),
      ]),
    probes: [[0, 0, GREEN]],
  },
  {
    name: 'Billboard light',
    view: wetRoad,
    probes: [
      [0, 0, grey(0.1), WHITE],
      [0.9, 0, BLACK],
    ],
  },
  {
    name: 'Two shapes and two maps in one draw',
    view: () =>
      front([
        new Mesh(sphere({ radius: 0.4 }), new UnlitMaterial({ map: texels(255, 0, 0, 255) }), {
          position: [-0.5, 0, 0],
        }),
        new Mesh(sphere({ radius: 0.3 }), new UnlitMaterial({ map: texels(0, 0, 255, 255) }), {
          position: [0.5, 0, 0],
        }),
      ]),
    probes: [
      [-0.5, 0, RED],
      [0.5, 0, BLUE],
    ],
  },
  {
    name: 'A moving shadow among still ones',
    view: movingShadow,
    probes: [
      [0.5, 0, BLACK],
      [0.5, 0.6, BLACK],
      [0.5, -0.6, SLANTED],
    ],
  },
];
