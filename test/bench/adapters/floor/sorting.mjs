const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** Returns a function that sorts slots far to near along a plane: a radix sort of two 11-bit digits. */
export function createDepthSort({ count, spheres }) {
  const keys = new Uint32Array(count);
  const spare = new Uint32Array(count);
  const low = new Uint32Array(DIGIT_MASK + 1);
  const high = new Uint32Array(DIGIT_MASK + 1);

  return (slots, length, plane, far) => {
    // Depths from 0 to `far` take the middle half of the keys, which leaves room for spheres that straddle.
    const factor = 2 ** 21 / far;
    const x = -factor * plane[0];
    const y = -factor * plane[1];
    const z = -factor * plane[2];
    const w = 1.5 * 2 ** 21 - factor * plane[3];
    for (let i = 0; i < length; i++) {
      const slot = slots[i];
      keys[slot] = x * spheres[4 * slot] + y * spheres[4 * slot + 1] + z * spheres[4 * slot + 2] + w;
    }
    low.fill(0);
    high.fill(0);
    for (let i = 0; i < length; i++) {
      low[keys[slots[i]] & DIGIT_MASK]++;
      high[keys[slots[i]] >> DIGIT_BITS]++;
    }
    countsToOffsets(low);
    countsToOffsets(high);
    for (let i = 0; i < length; i++) spare[low[keys[slots[i]] & DIGIT_MASK]++] = slots[i];
    for (let i = 0; i < length; i++) slots[high[keys[spare[i]] >> DIGIT_BITS]++] = spare[i];
  };
}

export function countsToOffsets(counts) {
  let sum = 0;
  for (let k = 0; k < counts.length; k++) {
    const count = counts[k];
    counts[k] = sum;
    sum += count;
  }
}
