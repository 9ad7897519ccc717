#include "globals.glsl"

// For a point relative to the eye.
float scDistanceInAir(vec3 position) {
  return scOrthographic ? max(-dot(position, scEyeBack), 0.0) : length(position);
}

#include "../hooks/fog-functions"

// The exposed light of the fog in front of a point, and the share of the point's own light that passes it.
vec4 scFogAt(vec3 position) {
  float clarity = exp(-scFogDensity * scDistanceInAir(position));
  vec4 fog = vec4((1.0 - clarity) * scFogColor, clarity);
#include "../hooks/fog"
  return fog;
}
