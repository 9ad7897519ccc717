/* What atmosphere/scattering.glsl calls sunlightAt, for the light that falls on the scene. Lengths are in kilometres. */

const PLANET_RADIUS = 6360;
const RAYLEIGH = [0.005802, 0.013558, 0.0331];
const MIE = 0.02;
const OZONE = [0.00975, 0.0282, 0.00128];
const OZONE_HEIGHT = 25;

/** The share of each channel of sunlight that reaches a height, where the sun has that cosine from the zenith. */
export function transmittanceAt(height: number, cosine: number, haze: number): number[] {
  const radius = PLANET_RADIUS + height;
  const sine = Math.sqrt(Math.max(1 - cosine * cosine, 0));
  const columnOf = (scaleHeight: number): number => {
    const grazing = Math.sqrt((0.5 * Math.PI * radius) / scaleHeight);
    const level = (at: number): number => scaleHeight * Math.exp(-at / scaleHeight) * grazing;
    const upwards = level(height) / ((grazing - 1) * Math.abs(cosine) + 1);
    return cosine >= 0 ? upwards : 2 * level(Math.max(radius * sine - PLANET_RADIUS, 0)) - upwards;
  };
  const squared = 1 - ((radius * sine) / (PLANET_RADIUS + OZONE_HEIGHT)) ** 2;
  const fromAbove = cosine < 0 ? 2 * smoothstep(-0.003, 0, squared) : 0;
  const crossings = 1 + (fromAbove - 1) * smoothstep(15, 35, height);
  const ozone = crossings / Math.sqrt(Math.max(squared, 0.003));
  const risen = smoothstep(-0.005, 0.005, cosine + Math.sqrt(height * (PLANET_RADIUS + radius)) / radius);
  return RAYLEIGH.map(
    (rayleigh, i) =>
      risen * Math.exp(-rayleigh * columnOf(8) - MIE * haze * columnOf(1.2) - OZONE[i] * ozone),
  );
}

function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}
