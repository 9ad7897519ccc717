// Text from signed distance fields (Green 2007). Four taps on a rotated grid keep thin strokes steady when it is small.
#define SC_VARYING in
#include "tiles.glsl"
#include "../transparency/unlit-output.glsl"

const vec2 TAPS[4] = vec2[](vec2(0.125, 0.375), vec2(-0.375, 0.125), vec2(-0.125, -0.375), vec2(0.375, -0.125));

uniform sampler2DArray scGlyphDistances;
// Premultiplied.
uniform sampler2DArray scGlyphColors;

void main() {
  mat2 texelsPerPixel = mat2(dFdx(scTexel), dFdy(scTexel));
  // Each tap covers half a pixel. A wider ramp than the stored distances would show the tile's edges.
  float footprint = sqrt(0.5 * (dot(texelsPerPixel[0], texelsPerPixel[0]) + dot(texelsPerPixel[1], texelsPerPixel[1])));
  float ramp = clamp(0.5 * footprint, 1e-4, 0.5 * scReach.x);
  vec2 corner = CELL * vec2(scTile.x & 15, (scTile.x >> 4) & 15);

  vec4 colored = vec4(0.0);
  // Of the letter, and of the letter with its outline.
  vec2 coverage = vec2(0.0);
  for (int i = 0; i < 4; i++) {
    vec3 at = vec3((corner + clamp(scTexel + texelsPerPixel * TAPS[i], 0.5, CELL - 0.5)) / SHEET, scTile.x >> 8);
    if (scTile.y == COLORED) {
      colored += 0.25 * textureLod(scGlyphColors, at, 0.0);
    } else {
      float inside = (textureLod(scGlyphDistances, at, 0.0).r / OUTSIDE_SHARE - 1.0) * scReach.x;
      coverage += 0.25 * clamp(vec2(inside, inside + scReach.y) / ramp + 0.5, 0.0, 1.0);
    }
  }

  vec2 alphas = scColor.a * coverage;
  // The outline has just the alpha that, under the letter, makes up the whole shape's.
  float alpha = scTile.y == OUTLINE ? (alphas.y - alphas.x) / max(1.0 - alphas.x, 1e-4) : alphas.x;
  scOutput(scTile.y == COLORED ? scColor.a * colored : vec4(scColor.rgb, 1.0) * alpha, scTile.z != 0);
}
