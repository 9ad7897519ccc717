// What the passes that light the air share. Each adds the light that one slice sends to the eye.
#include "../screen/pixel.glsl"
#include "slices.glsl"

// Per metre.
uniform float fogDensity;

// This fragment's slice, and its ray relative to the eye.
float slice;
vec3 rayStart;
vec3 rayDirection;

void findFroxel(vec2 uv) {
  slice = floor(8.0 * uv.x) + 8.0 * floor(8.0 * uv.y);
  mat3 eyeAxes = mat3(scEyeRight, scEyeUp, scEyeBack);
  vec2 pixel = fract(8.0 * uv) * scSceneSize;
  rayStart = eyeAxes * scViewPosition(pixel, 0.0);
  rayDirection = scOrthographic ? -scEyeBack : normalize(eyeAxes * scViewPosition(pixel, 1.0));
}

float fogClarityAt(float distance) {
  return exp(-fogDensity * min(distance, scAirSlicing.x));
}
