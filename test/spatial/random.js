/** A seeded generator: `random(low, high)` is uniform, from 0 to 1 by default. */
export function seeded(seed) {
  let state = seed >>> 0;
  const random = (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + (high - low) * (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32);
  };
  random.pick = (choices) => choices[Math.floor(random(0, choices.length))];
  random.point = (half, center = [0, 0, 0]) => center.map((value) => value + random(-half, half));
  random.direction = () => {
    const y = random(-1, 1);
    const angle = random(0, 2 * Math.PI);
    const ring = Math.sqrt(1 - y * y);
    return [ring * Math.cos(angle), y, ring * Math.sin(angle)];
  };
  random.shuffle = (items) =>
    items
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return random;
}
