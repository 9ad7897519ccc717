const IDENTIFIER = [0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a];
const UASTC_MODEL = 166;
const SOLID_MODE = 0x17n;

const words = (...values) => [...new Uint8Array(Uint32Array.from(values).buffer)];

/** A UASTC block of one colour: five bits for its mode, then RGBA. */
function solidBlock(rgba) {
  const bits = rgba.reduce((sum, channel, i) => sum | (BigInt(channel) << BigInt(5 + 8 * i)), SOLID_MODE);
  return [...new Uint8Array(BigUint64Array.of(bits, 0n).buffer)];
}

/** A UASTC file in which each block of 4 x 4 texels has the colour `colorAt(u, v, level)`. */
export function encodeKTX2(
  width,
  height,
  colorAt,
  { levels = 32 - Math.clz32(Math.max(width, height)), hasAlpha = false } = {},
) {
  const data = Array.from({ length: levels }, (_, level) => {
    const [columns, rows] = [width, height].map((side) => Math.ceil(Math.max(side >> level, 1) / 4));
    return Array.from({ length: columns * rows }, (_, i) =>
      solidBlock(colorAt(((i % columns) + 0.5) / columns, (Math.floor(i / columns) + 0.5) / rows, level)),
    ).flat();
  });
  const sample = [0, 0, 127, hasAlpha ? 3 : 0, ...words(0, 0, 2 ** 32 - 1)];
  const descriptor = [
    ...words(44, 0, (40 << 16) | 2),
    UASTC_MODEL,
    1,
    2,
    0,
    3,
    3,
    0,
    0,
    ...words(16, 0),
    ...sample,
  ];
  const descriptorStart = 80 + 24 * levels;
  let start = descriptorStart + descriptor.length;
  const index = data.flatMap(({ length }) => words((start += length) - length, 0, length, 0, length, 0));
  const header = words(
    0,
    1,
    width,
    height,
    0,
    0,
    1,
    levels,
    0,
    descriptorStart,
    descriptor.length,
    0,
    0,
    0,
    0,
    0,
    0,
  );
  return Uint8Array.from([IDENTIFIER, header, index, descriptor, ...data].flat());
}
