#include "slices.glsl"

uniform sampler2D scAir;

// The air in front of a slice's near side. `place` is in texels of a tile.
vec4 scAirBefore(int slice, vec2 place) {
  vec2 corner = vec2(slice - 1 & 7, slice - 1 >> 3);
  return slice == 0 ? vec4(0.0, 0.0, 0.0, 1.0) : textureLod(scAir, (corner + place / scAirSlicing.zw) / 8.0, 0.0);
}

vec4 scAirAt(vec2 uv, float distance) {
  vec2 place = clamp(uv * scAirSlicing.zw, vec2(0.5), scAirSlicing.zw - 0.5);
  float slice = min(scSliceAt(distance), 63.999);
  return mix(scAirBefore(int(slice), place), scAirBefore(int(slice) + 1, place), fract(slice));
}

vec4 scBehindAir(vec4 fog, vec3 position) {
  if (scAirSlicing.x == 0.0) return fog;
  vec4 clip = scViewProjection * vec4(position, 1.0);
  vec4 air = scAirAt(0.5 + 0.5 * clip.xy / clip.w, scDistanceInAir(position));
  return vec4(air.rgb + air.a * fog.rgb, air.a * fog.a);
}
