// One of the four texels of a probe's light: its direct light, and what it has gathered.
#include "rays.glsl"

uniform isampler2D scDirect;
uniform isampler2D scGathered;

void main() {
  int number = numberInTile(SC_LIGHT_TILES);
  int channel = max(number - 1, 0);
  ivec4 header = fetchFromTile(scDirect, SC_DIRECT_TILES, scTile.x, 0);
  mat3 axes = rayAxes();
  vec3 bounced = vec3(0.0);
  mat2x4 harmonics = mat2x4(0.0);
  mat2x4 ofEvenLight = mat2x4(0.0);
  for (int kept = min(scCell.w, 0); kept < KEPT_RAYS; kept++) {
    vec3 light = scUnpackLight(fetchFromTile(scGathered, SC_GATHERED_TILES, scTile.y, kept >> 2)[kept & 3]) / float(KEPT_RAYS);
    mat2x4 own = scHarmonics(axes * fibonacci(KEPT_STRIDE * kept + KEPT_STRIDE / 2, LIGHT_RAYS, 0.0));
    bounced += light;
    harmonics += light[channel] * own;
    ofEvenLight += own / float(KEPT_RAYS);
  }
  // So few rays are not spread quite evenly, and would give even light a direction.
  harmonics = matrixCompMult(harmonics - bounced[channel] * ofEvenLight, HARMONIC_SCALES);
  vec3 direct = scUnpackLight(header.z);
  harmonics += direct[channel] * scUnpackHarmonics(fetchFromTile(scDirect, SC_DIRECT_TILES, scTile.x, channel + 1));
  scTexel = number == 0 ? ivec4(header.xy, packLight(direct + bounced), header.w) : packHarmonics(harmonics, (direct + bounced)[channel]);
}
