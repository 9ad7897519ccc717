// Both files include noise.glsl. It is read once.
#include "noise.glsl"

const vec3 SAND = vec3(0.72, 0.55, 0.26);
const vec3 FOREST = vec3(0.04, 0.2, 0.04);
const vec3 ROCK = vec3(0.3, 0.17, 0.09);
const vec3 SNOW = vec3(0.9, 0.93, 1.0);

float elevation(vec3 p) {
  return fractal(2.1 * p + 7.0, 6);
}

vec3 ground(vec3 p, float height) {
  float damp = smoothstep(0.25, 0.55, noise(4.0 * p));
  vec3 color = mix(SAND, FOREST, damp * smoothstep(0.0, 0.02, height));
  color = mix(color, ROCK, smoothstep(0.07, 0.16, height));
  float cold = 3.0 * height + p.y * p.y;
  return mix(color, SNOW, smoothstep(0.8, 0.9, cold));
}

float clouds(vec3 p, float cover, float time) {
  vec3 wind = vec3(0.02 * time, 0.0, noise(3.0 * p));
  float density = fractal(p * vec3(3, 7, 3) + 1.5 * wind, 4);
  return smoothstep(0.0, 0.2, density - 0.8 + 0.5 * cover);
}

// Tilts the normal by the rise to the next pixels.
vec3 slope(Surface s, vec3 p, float here, float relief) {
  vec3 x = cross(dFdy(s.position), s.normal);
  vec3 y = cross(s.normal, dFdx(s.position));
  vec3 rise = (elevation(p + dFdx(p)) - here) * x;
  rise += (elevation(p + dFdy(p)) - here) * y;
  rise /= dot(dFdx(s.position), x);
  return normalize(s.normal - relief * rise);
}
