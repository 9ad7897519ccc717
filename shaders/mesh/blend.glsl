// Fogs a colour and premultiplies it for its blend mode. A fragment of all zeros changes nothing in any mode.
vec4 scBlend(vec3 color, float alpha) {
  float range = scOrthographic ? max(-dot(scPosition, scEyeBack), 0.0) : length(scPosition);
  float clarity = (scModes.z & SC_IGNORES_FOG) != 0 ? 1.0 : exp(-scFogDensity * range);
  // The destination already holds the fog in front, so additive and multiplying surfaces only fade.
  if (scModes.x == SC_ADDITIVE) return vec4(color * alpha * clarity, 0.0);
  if (scModes.x == SC_MULTIPLY) return vec4(color, 1.0) * alpha * clarity;
  return vec4(mix(scFogColor, color, clarity), 1.0) * alpha;
}
