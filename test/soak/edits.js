// Random edits to a scene, and a way to build what they have come to afresh.
import {
  bloom,
  box,
  cone,
  DirectionalLight,
  greyscale,
  LOD,
  Mesh,
  Node,
  PerspectiveCamera,
  PointLight,
  Scene,
  sphere,
  ssao,
  StandardMaterial,
  Texture,
  torus,
  UnlitMaterial,
  View,
  vignette,
} from 'scengine-ts';

const MOST_NODES = 120;
const SURFACE = 'uniform float dim; void surface(inout Surface s) { s.color *= dim; }';

export function createWorld(random) {
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const color = () => [random(), random(), random()];
  const place = () => [between(-3, 3), between(-2, 2), between(-3, 3)];
  const texture = () =>
    new Texture({ width: 8, height: 8, data: Uint8Array.from({ length: 256 }, () => 256 * random()) });
  const geometry = () =>
    pick([
      () => box({ size: between(0.2, 1) }),
      () => cone({ segments: 5 }),
      () => sphere({ segments: pick([8, 12]) }),
      () => torus({ segments: 8 }),
    ])();
  const material = () =>
    pick([
      () => new StandardMaterial({ color: color() }),
      () => new StandardMaterial({ map: texture() }),
      () => new UnlitMaterial({ color: color(), opacity: 0.5 }),
      () => new UnlitMaterial({ surface: SURFACE, uniforms: { dim: random() } }),
    ])();

  const scene = new Scene();
  const sun = scene.add(new DirectionalLight({ direction: [-1, -2, -1], shadows: true }));
  const view = new View({ scene, camera: new PerspectiveCamera({ position: [0, 2, 9] }).lookAt([0, 0, 0]) });
  let nodes = [];
  let meshes = [];
  const anyParent = () => (random() < 0.7 ? scene : (pick(nodes) ?? scene));
  const mesh = () => {
    const model = random() < 0.5 && pick(meshes);
    return new Mesh(model ? model.geometry : geometry(), model ? model.material : material());
  };
  const add = (node) => nodes.length < MOST_NODES && anyParent().add(node.setPosition(place()));
  const isUnder = (node, root) => node && (node === root || isUnder(node.parent, root));

  const edits = [
    () => add(mesh()),
    () => add(mesh()),
    () => add(mesh()),
    () => add(pick([() => new Node(), () => new PointLight({ color: color(), intensity: 5 })])()),
    () => add(new LOD({ hysteresis: 0, levels: [{ node: mesh(), minSize: 0.12 }, { node: mesh() }] })),
    (node) => node.parent.remove(node),
    (node, parent = anyParent()) => isUnder(parent, node) || parent.add(node),
    (node) => node.setPosition(place()).rotate([1, 2, 3], random()),
    (node) => node.setScale([pick([-1, 1, 1]), between(0.5, 1.2), 1]),
    (node) => (node.visible = random() < 0.9),
    () =>
      Object.assign(
        pick(meshes) ?? {},
        pick([{ material: material() }, { geometry: geometry() }, { tint: color() }]),
      ),
    () =>
      Object.assign(
        pick(meshes)?.material ?? {},
        pick([{ color: color() }, { opacity: pick([0.5, 1]) }, { doubleSided: random() < 0.5 }]),
      ),
    () =>
      (view.effects = [ssao, bloom, vignette, greyscale].filter(() => random() < 0.3).map((make) => make())),
  ];

  return {
    view,
    sun,
    edit() {
      nodes = [];
      scene.traverse((node) => node !== scene && node !== sun && nodes.push(node));
      meshes = nodes.filter((node) => node instanceof Mesh);
      pick(nodes.length > 0 ? edits : edits.slice(0, 1))(pick(nodes));
    },
    afresh: () =>
      new View({
        scene: scene.clone(),
        camera: view.camera.clone(),
        antialias: view.antialias,
        effects: [...view.effects],
      }),
  };
}
