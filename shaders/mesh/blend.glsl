#include "../common/fog.glsl"

vec4 scFogInFront() {
  return (scModes.z & SC_IGNORES_FOG) != 0 ? vec4(0.0, 0.0, 0.0, 1.0) : scFogAt(SC_AT_CENTROID(scCoveredPosition));
}

// Exposes and fogs a colour, and premultiplies it for its blend mode. A fragment of all zeros changes nothing in any mode.
vec4 scBlend(vec3 light, float alpha) {
  vec3 color = scFinite(scModes.x == SC_MULTIPLY ? light : scExposure * light);
  vec4 fog = scFogInFront();
  // The destination already holds the fog in front, so additive and multiplying surfaces only fade.
  if (scModes.x == SC_ADDITIVE) return vec4(color * alpha * fog.a, 0.0);
  if (scModes.x == SC_MULTIPLY) return vec4(color, 1.0) * alpha * fog.a;
  return vec4(fog.rgb + fog.a * color, 1.0) * alpha;
}
