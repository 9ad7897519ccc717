// Clips from files made with glTF-Transform, against the formulas of glTF 2.0, appendix C.
import fc from 'fast-check';
import { AnimationPlayer } from 'scengine-ts';
import { test } from 'vitest';
import { fixture } from '../loaders/gltf-support.js';
import { expectNear } from '../loaders/support.js';

const TIMES = [0.5, 1, 3, 3.25, 4];
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const unit = (q) => q.map((value) => value / Math.hypot(...q));
const combine = (...terms) => terms[0][1].map((_, i) => terms.reduce((sum, [k, v]) => sum + k * v[i], 0));

/** Each key is `{ a, v, b }`: the in-tangent, the value and the out-tangent. */
function valueAt(time, keys, interpolation, isRotation) {
  const k = TIMES.findLastIndex((each) => each <= time);
  if (k < 0 || k === keys.length - 1 || interpolation === 'STEP') return keys[Math.max(k, 0)].v;
  const [from, to] = keys.slice(k);
  const span = TIMES[k + 1] - TIMES[k];
  const t = (time - TIMES[k]) / span;
  if (interpolation === 'CUBICSPLINE') {
    const value = combine(
      [2 * t ** 3 - 3 * t ** 2 + 1, from.v],
      [span * (t ** 3 - 2 * t ** 2 + t), from.b],
      [-2 * t ** 3 + 3 * t ** 2, to.v],
      [span * (t ** 3 - t ** 2), to.a],
    );
    return isRotation ? unit(value) : value;
  }
  if (!isRotation) return combine([1 - t, from.v], [t, to.v]);
  const cosine = dot(from.v, to.v);
  const angle = Math.acos(Math.abs(cosine));
  const share = (part) => Math.sin(angle * part) / Math.sin(angle);
  return combine([share(1 - t), from.v], [Math.sign(cosine) * share(t), to.v]);
}

const PATHS = [
  ['translation', 'position', 3],
  ['rotation', 'rotation', 4],
  ['scale', 'scale', 3],
  ['weights', 'morphWeights', 2],
];

test.each(['STEP', 'LINEAR', 'CUBICSPLINE'].flatMap((mode) => PATHS.map((path) => [mode, ...path])))(
  '%s %s',
  async (interpolation, path, property, size) => {
    const isRotation = path === 'rotation';
    const vector = (seed) => Array.from({ length: size }, (_, i) => Math.sin(seed * seed + 7 * i * seed + i));
    const keys = TIMES.map((_, k) => ({
      a: vector(10 + k),
      v: isRotation ? unit(vector(1 + k)) : vector(1 + k),
      b: vector(20 + k),
    }));
    const { document, primitive, node, ...file } = fixture();
    const target = () =>
      document.createPrimitiveTarget().setAttribute('POSITION', primitive.getAttribute('POSITION'));
    primitive.addTarget(target()).addTarget(target());
    const values = keys.flatMap(({ a, v, b }) => (interpolation === 'CUBICSPLINE' ? [...a, ...v, ...b] : v));
    file.animate('move', node, path, interpolation, TIMES, values);

    const model = await file.load();
    const player = new AnimationPlayer(model).play('move', { loop: false });
    const anyTime = fc.oneof(
      fc.constantFrom(...TIMES),
      fc.nat(500).map((hundredths) => hundredths / 100),
    );
    const matches = fc.property(anyTime, (time) => {
      player.time = time;
      expectNear(model.find('thing')[property], valueAt(time, keys, interpolation, isRotation));
    });
    fc.assert(matches, { seed: 5 });
  },
);

test('rotations may be normalised integers', async () => {
  const { node, document, ...file } = fixture();
  file.animate('turn', node, 'rotation', 'LINEAR', [0, 3], Int8Array.of(0, 0, 0, 127, 0, -90, 0, 90));
  document.getRoot().listAccessors().at(-1).setNormalized(true);
  const model = await file.load();
  new AnimationPlayer(model).play('turn').update(1);
  expectNear(model.find('thing').rotation, [0, -Math.sin(Math.PI / 12), 0, Math.cos(Math.PI / 12)]);
});
