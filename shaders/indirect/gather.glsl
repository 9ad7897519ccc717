// The light that four of the points that a probe sees have from the probes around them, and send on to it.
#include "probes.glsl"
#include "rays.glsl"

uniform isampler2D scDirect;

void main() {
  ivec4 header = fetchFromTile(scDirect, SC_DIRECT_TILES, scTile.x, 0);
  scTexel = ivec4(0);
  if ((header.x & SC_PROBE_IS_OPEN) == 0 || header.y != scTagOf(scCell.w, scCell.xyz)) return;
  vec3 origin = probePosition(scUnpackOffset(header.x));
  mat3 axes = rayAxes();
  for (int i = min(scCell.w, 0); i < 4; i++) {
    int kept = 4 * numberInTile(SC_GATHERED_TILES) + i;
    ivec4 pair = fetchFromTile(scDirect, SC_DIRECT_TILES, scTile.x, 4 + (kept >> 1));
    ivec2 point = (kept & 1) == 0 ? pair.xy : pair.zw;
    float reach = intBitsToFloat(point.x & ~4095) * spacing();
    if (reach == 0.0) continue;
    vec3 normal = normalize(unpackNormal(point.x & 4095 | (point.y >> 24 & 255) << 12));
    vec3 direction = axes * fibonacci(KEPT_STRIDE * kept + KEPT_STRIDE / 2, LIGHT_RAYS, 0.0);
    scGatherProbes(origin + reach * direction, normal, origin, scCosineLobe(normal), mat2x4(0.0));
    scTexel += ivec4(equal(ivec4(i), ivec4(0, 1, 2, 3))) * packLight(unpackColor(point.y) * scProbedIrradiance);
  }
}
