import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RadixSorter } from '../../engine/core/radix-sort.js';

const stableOrder = (keys) => [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
const lists = (item) => fc.array(item, { maxLength: 300, size: 'max' });

test('integer keys sort as a stable comparison sort does', () => {
  const sorter = new RadixSorter();
  const cases = fc.constantFrom(3, 5000, 2 ** 32 - 1).chain((max) => lists(fc.integer({ min: 0, max })));
  const property = fc.property(cases, (keys) => {
    const values = Uint32Array.from(keys.keys());
    sorter.keys(keys.length).set(keys);
    sorter.sort(values, keys.length);
    expect([...values]).toEqual(stableOrder(keys));
  });
  fc.assert(property, { seed: 1 });
});

test('float keys of either sign do too', () => {
  const sorter = new RadixSorter();
  const property = fc.property(
    lists(fc.float({ noNaN: true, noDefaultInfinity: true }).map((key) => key + 0)),
    (keys) => {
      const values = Uint32Array.from(keys.keys());
      sorter.floatKeys(keys.length).set(keys);
      sorter.sortByFloats(values, keys.length);
      expect([...values]).toEqual(stableOrder(keys));
    },
  );
  fc.assert(property, { seed: 2 });
});
