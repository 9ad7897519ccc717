// The formulas of glTF's material extensions, in doubles, for a surface that faces +Z. Vectors are of unit length.
const mix = (a, b, share) => a + (b - a) * share;
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

export const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
export const halfway = (eye, light) => unit(eye.map((value, i) => value + light[i]));
export const schlick = (f0, cosine) => f0 + (1 - f0) * (1 - cosine) ** 5;

/** GGX's distribution times its visibility, with an alpha along x and one along y. */
export function ggx(eye, light, alongX, alongY = alongX) {
  const half = halfway(eye, light);
  const product = alongX * alongY;
  const scaled = [alongY * half[0], alongX * half[1], product * half[2]];
  const distribution = (product * (product / dot(scaled, scaled)) ** 2) / Math.PI;
  const spread = ([x, y, z]) => Math.hypot(alongX * x, alongY * y, z);
  return (distribution * 0.5) / (light[2] * spread(eye) + eye[2] * spread(light));
}

export function charlie(eye, light, roughness) {
  const alpha = roughness ** 2;
  const share = (1 - alpha) ** 2;
  const fit = (x) =>
    mix(21.5473, 25.3245, share) / (1 + mix(3.82987, 3.32435, share) * x ** mix(0.19823, 0.16801, share)) +
    mix(-1.9776, -1.27393, share) * x +
    mix(-4.32054, -4.85967, share);
  const lambda = (cosine) => Math.exp(cosine < 0.5 ? fit(cosine) : 2 * fit(0.5) - fit(1 - cosine));
  const distribution = ((2 + 1 / alpha) * (1 - halfway(eye, light)[2] ** 2) ** (0.5 / alpha)) / (2 * Math.PI);
  return distribution / ((1 + lambda(eye[2]) + lambda(light[2])) * 4 * eye[2] * light[2]);
}

/** The sheen's integral over all light, by brute force. */
export function charlieAlbedo(eye, roughness) {
  const steps = 80;
  let sum = 0;
  for (let i = 0; i < steps ** 2; i++) {
    const [z, turn] = [(Math.floor(i / steps) + 0.5) / steps, (2 * Math.PI * (i % steps)) / steps];
    const across = Math.sqrt(1 - z * z);
    sum += z * charlie(eye, [across * Math.cos(turn), across * Math.sin(turn), z], roughness);
  }
  return (2 * Math.PI * sum) / steps ** 2;
}

/** For X, Y and Z: the height, mean and variance of each Gaussian in the Fourier transform of the eye's response. */
const RESPONSE = [
  [
    [5.4856e-13, 1.681e6, 4.3278e9],
    [9.747e-14, 2.2399e6, 4.5282e9],
  ],
  [[4.4201e-13, 1.7953e6, 9.3046e9]],
  [[5.2481e-13, 2.2084e6, 6.6121e9]],
];
const XYZ_TO_RGB = [
  [3.2404542, -1.5371385, -0.4985314],
  [-0.969266, 1.8760108, 0.041556],
  [0.0556434, -0.2040259, 1.0572252],
];

/** The RGB reflectance of a film of so many nanometres over a grey base. */
export function thinFilm(f0, ior, thickness, cosine) {
  const inFilm = Math.sqrt(1 - (1 - cosine ** 2) / ior ** 2);
  const baseIor = (1 + Math.sqrt(f0)) / (1 - Math.sqrt(f0));
  const top = schlick(((ior - 1) / (ior + 1)) ** 2, cosine);
  const bottom = schlick(((baseIor - ior) / (baseIor + ior)) ** 2, inFilm);
  const below = ((1 - top) ** 2 * bottom) / (1 - top * bottom);
  const shift = baseIor < ior ? 2 * Math.PI : Math.PI;
  const orders = [1, 2].map((order) => {
    const phase = 2 * Math.PI * order * 2 * ior * thickness * inFilm * 1e-9;
    const wave = ([height, mean, variance]) =>
      height *
      Math.sqrt(2 * Math.PI * variance) *
      Math.cos(mean * phase + order * shift) *
      Math.exp(-variance * phase ** 2);
    const xyz = RESPONSE.map((lobes) => lobes.reduce((sum, lobe) => sum + wave(lobe), 0) / 1.0685e-7);
    return XYZ_TO_RGB.map((row) => 2 * (below - 1 + top) * Math.sqrt(top * bottom) ** order * dot(row, xyz));
  });
  return [0, 1, 2].map((channel) => Math.max(top + below + orders[0][channel] + orders[1][channel], 0));
}
