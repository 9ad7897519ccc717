// The engine-neutral description of a scene, which every adapter turns into its own engine's objects.
// Right-handed, +Y up, counter-clockwise front faces, linear colour in and out.
//
// An adapter is adapters/<name>.mjs:
//
//   export function build(scene, canvas, variant) -> { frame(i) }      may be async; null means not supported
//   export const variants = [...]                                      optional, for "--adapters name:variant"
//   export const supports = [...]                                      optional: each `needs` that it can meet
//
// frame(i) applies scene.step(i) and submits one whole frame to the canvas's WebGL2 context, with no MSAA and
// a black background. It must not wait for the GPU.
//
// scene = {
//   width, height,                               of the canvas
//   needs,                                       what only some adapters do: 'level' (uvs, lamps, and materials
//                                                with a map, alphaCutoff or shader), 'churn' (remakes), 'size'
//   clock,                                       optional: seconds, for an engine that keeps time
//   remakes,                                     each object that a step moves is removed and made anew
//   count,                                       objects; each has a mesh
//   geometries: [{ positions, normals, indices, radius }]       radius is about the origin
//   materials:  [{ color: [r, g, b], opacity }]  opacity < 1: blend, no depth write, back to front
//   geometry, material, parent,                  per object; parent is -1 or an earlier object of the same tree,
//                                                and a tree's objects are contiguous
//   position (xyz), rotation (xyzw), scale (uniform),           per object, relative to the parent
//   dynamic,                                     per object: 1 if step() may ever move it (roots only)
//   light: { direction, intensity, ambient, shadow }            pixel = color * (ambient + intensity * N.L)
//                                                shadow: null or { size, extent }, for every object
//   views: [{ viewport: [x, y, w, h], fovY, near, far }]        pixels from bottom left; degrees
//   step(i) -> { cameras: [{ position, target }], moved, position, rotation }
//                                                object moved[k] gets position[3k..] and rotation[4k..]
// }
import { cross, subtract, unit } from './vectors.mjs';

export const TAU = 2 * Math.PI;
export const WIDTH = 320;
export const HEIGHT = 180;
const CAMERA_FRAMES = 240;

export const list = (length, make) => Array.from({ length }, (_, k) => make(k));
export const pick = (random, count) => Math.floor(random(0, count));
export const yaw = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];
export const onCircle = (angle, radius, y) => [radius * Math.cos(angle), y, radius * Math.sin(angle)];
const anyRotation = (random) => unit(list(4, () => random(-1, 1)));

/** Returns a function that gives repeatable numbers in a range. */
export function seededRandom(seed) {
  return (low, high) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return low + (high - low) * (seed / 2 ** 32);
  };
}

/** A geometry from triangles, each three points. */
export function flatShaded(triangles) {
  const normals = triangles.flatMap(([a, b, c]) => {
    const normal = unit(cross(subtract(b, a), subtract(c, a)));
    return [...normal, ...normal, ...normal];
  });
  return {
    positions: new Float32Array(triangles.flat(2)),
    normals: new Float32Array(normals),
    indices: Uint16Array.from({ length: triangles.length * 3 }, (_, k) => k),
    radius: Math.max(...triangles.flat().map((point) => Math.hypot(...point))),
  };
}

/** A level square, from -1 to 1. */
export function ground() {
  const [a, b, c, d] = [[-1, 0, 1], [1, 0, 1], [1, 0, -1], [-1, 0, -1]]; // prettier-ignore
  return { ...flatShaded([[a, b, c], [a, c, d]]), uvs: new Float32Array(12) }; // prettier-ignore
}

/** 2 * sides triangles. The bounding box is centred on the origin, so all engines sort by the same point. */
export function bipyramid(sides, width, height) {
  const ring = (k) => [width * Math.cos((TAU * k) / sides), 0, -width * Math.sin((TAU * k) / sides)];
  const triangles = [];
  for (let k = 0; k < sides; k++) {
    triangles.push([ring(k), ring(k + 1), [0, height, 0]], [ring(k + 1), ring(k), [0, -height, 0]]);
  }
  return flatShaded(triangles);
}

/**
 * Makes a scene. `object(id)` describes one object, and what it leaves out is random. `cameras(angle)` places
 * the cameras. `motion` is a cycle of steps, each a list of the objects that it moves.
 */
export function describeScene(random, recipe) {
  const { count, geometries, materials, object, cameras, motion = [[]], shadow = null } = recipe;
  const { width = WIDTH, height = HEIGHT, far, needs, lamps = [] } = recipe;
  const { views = [{ viewport: [0, 0, width, height], fovY: 60, near: 1, far }] } = recipe;
  const scene = {
    width,
    height,
    needs,
    remakes: needs === 'churn',
    lamps,
    count,
    geometries,
    materials,
    views,
    geometry: new Uint16Array(count),
    material: new Uint8Array(count),
    parent: new Int32Array(count),
    position: new Float32Array(3 * count),
    rotation: new Float32Array(4 * count),
    scale: new Float32Array(count),
    dynamic: new Uint8Array(count),
    light: { direction: unit([-0.5, -0.8, -0.3]), intensity: 0.75, ambient: 0.25, shadow },
  };
  for (let id = 0; id < count; id++) {
    const { geometry, material, parent = -1, position, rotation, scale = 1 } = object(id);
    scene.geometry[id] = geometry ?? pick(random, geometries.length);
    scene.material[id] = material ?? pick(random, materials.length);
    scene.parent[id] = parent;
    scene.position.set(position, 3 * id);
    scene.rotation.set(rotation ?? anyRotation(random), 4 * id);
    scene.scale[id] = scale;
  }
  for (const id of motion.flat()) scene.dynamic[id] = 1;

  // Steps are worked out here, so that a frame's time is the engine's alone.
  const nearby = (id) => list(3, (axis) => scene.position[3 * id + axis] + random(-1, 1));
  const moves = motion.map((ids) => ({
    moved: Uint32Array.from(ids),
    position: Float32Array.from(ids.flatMap(nearby)),
    rotation: Float32Array.from(ids.flatMap(() => anyRotation(random))),
  }));
  const steps = list(CAMERA_FRAMES, (i) => ({
    cameras: cameras((TAU * i) / CAMERA_FRAMES),
    ...moves[i % moves.length],
  }));
  scene.step = (i) => steps[i % CAMERA_FRAMES];
  return scene;
}
