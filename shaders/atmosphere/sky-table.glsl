// A view's table of the sky. Its columns run from the sun round to the far side. Its rows run from the top of the air down to the
// horizon, which is in the middle, and on to the nadir. Both are densest where the sky changes fastest.
#include "scattering.glsl"

// As angles from the zenith.
float horizonAngle() {
  return acos(grazingCosine(altitude, 0.0));
}

float topAngle() {
  return altitude > AIR_HEIGHT ? acos(grazingCosine(altitude, AIR_HEIGHT)) : 0.0;
}

vec2 sunBearing() {
  return normalize(towardsSun.xz + vec2(1e-6, 0.0));
}
