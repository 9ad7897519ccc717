// The log2 of the brightness that the eye is used to, in the scene's own units.
#include "packing.glsl"

uniform sampler2D cells;
uniform sampler2D previous;
// The share of the way that it goes in this frame: towards the dark, and towards the light.
uniform vec2 shares;
uniform float darkest;

vec4 pixel(vec2 uv) {
  vec2 sum = vec2(0.0);
  for (int i = SC_UNKNOWN_ZERO; i < CELLS * CELLS; i++) {
    ivec2 cell = ivec2(i % CELLS, i / CELLS);
    vec2 fromMiddle = (vec2(cell) + 0.5) / float(CELLS) - 0.5;
    sum += vec2(unpack(cells, cell), 1.0) * texelFetch(cells, cell, 0).x * exp(-3.0 * dot(fromMiddle, fromMiddle));
  }
  float seen = max(2.0 * log2(max(sum.x / max(sum.y, 1e-6), 1e-18)) - log2(scExposure), darkest) + 1e-30;
  float before = unpack(previous, ivec2(0));
  if (sum.y == 0.0) return pack(before);
  return pack(before == UNMETERED ? seen : mix(before, seen, seen < before ? shares.x : shares.y));
}
