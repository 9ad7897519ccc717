import fc from 'fast-check';
import { LoadError, loadTexture } from 'scengine-ts';
import { expect } from 'vitest';
import { serve } from './support.js';

export const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));

/** The source of the texture that these bytes give. */
export async function loadImage(bytes, name = 'image') {
  return (await loadTexture(name, { fetch: serve({ [name]: Uint8Array.from(bytes) }) })).source;
}

/** Expects a `LoadError` that names the file, and the cause as `message` does. */
export async function expectRefusal(bytes, message, code = 'LOAD_MALFORMED') {
  const error = await loadImage(bytes, 'art/bad').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LoadError);
  expect(error).toMatchObject({ code, url: 'art/bad', message: expect.stringMatching(message) });
  expect(error.message).toMatch(/^art\/bad: /);
}

/** Expects an action to make no typed array of more than a million elements. */
export async function withoutLargeArrays(action) {
  const names = ['Uint8Array', 'Uint32Array', 'Float32Array'];
  const originals = Object.fromEntries(names.map((name) => [name, globalThis[name]]));
  const large = [];
  const construct = (type, args) => {
    if (typeof args[0] === 'number' && args[0] > 1e6) large.push(`${type.name}(${args[0]})`);
    return new type(...args);
  };
  for (const name of names) globalThis[name] = new Proxy(originals[name], { construct });
  try {
    await action();
  } finally {
    Object.assign(globalThis, originals);
  }
  expect(large).toEqual([]);
}

/** Splits items into packets of at most `most`, each `{ isRun, items }`. `random` picks among the valid ways. */
export function packetsOf(items, most, random) {
  const packets = [];
  for (let at = 0; at < items.length; at += packets.at(-1).items.length) {
    const wanted = items.slice(at, at + (random() < 0.3 ? most : Math.ceil(random() ** 3 * most) || 1));
    const isRun = random() < 0.6;
    const change = wanted.findIndex((item) => `${item}` !== `${wanted[0]}`);
    packets.push({ isRun, items: isRun && change > 0 ? wanted.slice(0, change) : wanted });
  }
  return packets;
}

/** `count` items from `make`, in runs both short and long. */
export function inRuns(count, make, random) {
  const items = [];
  while (items.length < count) {
    items.push(...Array(random() < 0.9 ? Math.ceil(3 * random()) : Math.ceil(400 * random())).fill(make()));
  }
  return items.slice(0, count);
}

/** Damages files, and expects of each either a whole image or an error that a decoder wrote. */
export async function fuzz(files) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 2, 10, 127, 128, 129, 255));
  const edit = fc.tuple(fc.oneof(fc.nat(), fc.nat(60)), fc.nat(1), fc.array(byte, { maxLength: 2 }));
  const outcomes = new Set();
  const property = fc.asyncProperty(files, fc.array(edit, { maxLength: 4 }), async (file, edits) => {
    const bytes = [...file];
    for (const [at, removed, added] of edits) bytes.splice(at % bytes.length, removed, ...added);
    const result = await loadImage(bytes).catch((thrown) => thrown);
    outcomes.add(result.code ?? 'image');
    if (result instanceof Error) {
      expect(result).toBeInstanceOf(LoadError);
      // A wrapped TypeError or RangeError would have no remedy.
      if (result.cause) expect(result.cause.remedy, result.message).toBeDefined();
    } else {
      expect(result.data.length).toBe(4 * result.width * result.height);
      expect(result.data.every(Number.isFinite)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
  expect([...outcomes]).toEqual(expect.arrayContaining(['image', 'LOAD_MALFORMED']));
}
