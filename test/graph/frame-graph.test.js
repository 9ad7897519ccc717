import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrameGraph } from '../../engine/graph/frame-graph.js';
import { expectError } from '../support/errors.js';

const SMALL = { width: 4, height: 4, format: 'rgba8' };

/** A graph over a pool of plain objects, and an encoder that records its passes. */
function setUp() {
  const pool = {
    free: [],
    made: 0,
    acquire: () => pool.free.pop() ?? { id: pool.made++ },
    release: (image) => pool.free.push(image),
  };
  const encoded = [];
  const encoder = { pass: (descriptor, draw) => (encoded.push(descriptor), draw?.()) };
  const graph = new FrameGraph(pool);
  return { pool, graph, encoder, encoded, canvas: graph.importCanvas(SMALL) };
}

test('any graph runs just the passes that its output needs, in order, and each reads what was last written', () => {
  const pass = fc.record({ reads: fc.uniqueArray(fc.nat(5), { maxLength: 3 }), writes: fc.nat(6) });
  const property = fc.property(fc.array(pass, { maxLength: 14 }), (passes) => {
    const { pool, graph, encoder, canvas } = setUp();
    const images = [...Array.from({ length: 6 }, () => graph.createImage(SMALL)), canvas];
    const lastWriter = [];
    const ran = [];
    passes.forEach(({ reads, writes }, index) => {
      const written = reads.filter((image) => lastWriter[image] !== undefined);
      const expected = written.map((image) => lastWriter[image]);
      lastWriter[writes] = index;
      const run = () => {
        ran.push(index);
        expect(written.map((image) => images[image].resource.writer)).toEqual(expected);
        if (images[writes] !== canvas) images[writes].resource.writer = index;
      };
      graph.addPass({
        name: `${index}`,
        reads: reads.map((image) => images[image]),
        writes: [images[writes]],
        run,
      });
    });
    graph.execute(encoder);

    const isNeeded = (index) =>
      passes[index].writes === 6 ||
      passes.some(
        ({ reads, writes }, later) =>
          later > index && [...reads, writes].includes(passes[index].writes) && isNeeded(later),
      );
    expect(ran).toEqual(passes.map((_, index) => index).filter(isNeeded));
    expect(new Set(pool.free).size).toBe(pool.made);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test('a chain of any length takes two images', () => {
  const { pool, graph, encoder, canvas } = setUp();
  let screen = null;
  for (let step = 0; step < 10; step++) {
    const image = step < 9 ? graph.createImage(SMALL) : canvas;
    graph.addPass({ name: 'filter', color: [image], bindings: { screen } });
    screen = image;
  }
  graph.execute(encoder);
  expect(pool.made).toBe(2);
});

test('an attachment is loaded only if it holds something, and stored only if that is needed later', () => {
  const { graph, encoder, encoded, canvas } = setUp();
  const [color, depth, resolved] = [0, 1, 2].map(() => graph.createImage(SMALL));
  graph.addPass({ name: 'opaque', color: [color], depth, clearDepth: true });
  graph.addPass({ name: 'transparent', color: [color], depth });
  graph.addPass({ name: 'resolve', color: [color], resolveTo: resolved });
  graph.addPass({ name: 'present', color: [canvas], bindings: { resolved } });
  graph.execute(encoder);
  expect(
    encoded.map(({ colorLoad, colorStore, depthLoad, depthStore }) => [
      colorLoad,
      colorStore,
      depthLoad,
      depthStore,
    ]),
  ).toEqual([
    ['discard', 'store', 'clear', 'store'],
    ['load', 'store', 'load', 'discard'],
    ['load', 'discard', undefined, undefined],
    ['load', 'store', undefined, undefined],
  ]);
});

test('a pass reaches only what it declares, and a fault gives every image back', () => {
  const { pool, graph, encoder, canvas } = setUp();
  const image = graph.createImage(SMALL);
  graph.addPass({ name: 'first', color: [image] });
  graph.addPass({ name: 'sneak', color: [canvas], draw: () => image.resource });
  graph.addPass({ name: 'last', color: [canvas], bindings: { image } });
  expectError(() => image.resource, 'INVALID_ARGUMENT', 'not declared');
  expectError(() => graph.execute(encoder), 'INVALID_ARGUMENT', 'not declared');
  expect([pool.free.length, graph.wasDropped]).toEqual([1, true]);
});

test('a pass is refused if it samples its attachment, or has a handle of another frame', () => {
  const { graph } = setUp();
  const image = graph.createImage(SMALL);
  expectError(
    () => graph.addPass({ name: 'echo', color: [image], bindings: { image } }),
    'INVALID_ARGUMENT',
    '"echo"',
    'own attachment',
  );
  expectError(
    () => setUp().graph.addPass({ name: 'late', reads: [image] }),
    'INVALID_ARGUMENT',
    '"late"',
    'another frame',
  );
});

test('allocating fills the pool and runs nothing', () => {
  const { pool, graph, canvas } = setUp();
  const image = graph.createImage(SMALL);
  graph.addPass({ name: 'first', color: [image], run: () => expect.unreachable() });
  graph.addPass({ name: 'last', color: [canvas], bindings: { image } });
  graph.allocate();
  expect([pool.free.length, graph.wasDropped]).toEqual([1, true]);
});

test('a flush runs the passes so far, and keeps their images until the graph ends', () => {
  const { pool, graph, encoder, encoded, canvas } = setUp();
  const [read, unread] = [graph.createImage(SMALL), graph.createImage(SMALL)];
  graph.addPass({ name: 'read', color: [read] });
  graph.addPass({ name: 'unread', color: [unread] });
  graph.flush(encoder);
  expect([encoded.map(({ colorStore }) => colorStore), pool.free.length]).toEqual([['store', 'store'], 0]);
  const draw = () => expect(read.resource).toBe(encoded[0].color[0]);
  graph.addPass({ name: 'last', color: [canvas], bindings: { read }, draw });
  graph.execute(encoder);
  expect([encoded.length, pool.made, pool.free.length, graph.wasDropped]).toEqual([3, 2, 2, false]);
});
