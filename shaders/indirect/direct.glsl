// What is kept of a probe's rays. The first four texels are its direct light, as probes.glsl describes them. Each of the others has
// two of the points that it sees, as a distance in cells with part of a normal, and an albedo with the rest.
#include "rays.glsl"

uniform isampler2D scRays;

ivec2 keptPoint(int kept) {
  ivec4 ray = fetchFromTile(scRays, SC_RAY_TILES, scTile.y, KEPT_STRIDE * kept + KEPT_STRIDE / 2);
  // A float without its last 12 bits.
  int reach = floatBitsToInt(max(intBitsToFloat(ray.y), 0.0) / spacing()) & ~4095;
  return ivec2(reach | ray.z & 4095, ray.w | ray.z >> 12 << 24);
}

void main() {
  int number = numberInTile(SC_DIRECT_TILES);
  if (number >= 4) {
    scTexel = ivec4(keptPoint(2 * number - 8), keptPoint(2 * number - 7));
    return;
  }
  mat3 axes = rayAxes();
  vec3 sum = vec3(0.0);
  mat2x4 harmonics = mat2x4(0.0);
  vec4 sky = vec4(0.0);
  int backs = 0;
  for (int ray = min(scCell.w, 0); ray < LIGHT_RAYS + EMITTER_RAYS; ray++) {
    ivec4 texel = fetchFromTile(scRays, SC_RAY_TILES, scTile.y, ray);
    bool isForLight = ray < LIGHT_RAYS;
    vec3 direction = isForLight ? axes * fibonacci(ray, LIGHT_RAYS, 0.0) : intBitsToFloat(texel.yzw);
    vec3 light = scUnpackLight(texel.x);
    sum += light;
    harmonics += light[max(number - 1, 0)] * scHarmonics(direction);
    if (isForLight && texel.y == 0) sky += vec4(2.0 * direction, 1.0);
    if (isForLight && texel.y < 0) backs++;
  }
  if (number > 0) {
    scTexel = packHarmonics(matrixCompMult(harmonics, HARMONIC_SCALES), sum[number - 1]);
    return;
  }
  ivec4 bytes = ivec4(round(127.0 * sky / float(LIGHT_RAYS))) & 255;
  int place = placeProbe() & (backs > LIGHT_RAYS / 5 ? ~SC_PROBE_IS_OPEN : -1);
  scTexel = ivec4(place, scTagOf(scCell.w, scCell.xyz), packLight(sum / float(LIGHT_RAYS)), bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}
