// The share of the fragment's light that passes the fog.
float scClarity() {
  return (scModes.z & SC_IGNORES_FOG) != 0 ? 1.0 : scClarityAt(SC_AT_CENTROID(scCoveredPosition));
}

// Exposes and fogs a colour, and premultiplies it for its blend mode. A fragment of all zeros changes nothing in any mode.
vec4 scBlend(vec3 light, float alpha) {
  vec3 color = scFinite(scModes.x == SC_MULTIPLY ? light : scExposure * light);
  float clarity = scClarity();
  // The destination already holds the fog in front, so additive and multiplying surfaces only fade.
  if (scModes.x == SC_ADDITIVE) return vec4(color * alpha * clarity, 0.0);
  if (scModes.x == SC_MULTIPLY) return vec4(color, 1.0) * alpha * clarity;
  return vec4(mix(scFogColor, color, clarity), 1.0) * alpha;
}
