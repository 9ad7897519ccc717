// Linear light to displayed values.

const int NEUTRAL = 1;
const int ACES = 2;

uniform int curve;
uniform float exposure;
uniform bool opaque;

// The shoulder of Khronos PBR Neutral: colours come out as they were picked, and only highlights are compressed.
// Its toe is left out, since it would crush backgrounds, unlit colours and night scenes to black.
vec3 neutral(vec3 color) {
  const float KNEE = 0.8;
  const float DESATURATION = 0.15;
  float peak = scLargest(color);
  if (peak <= KNEE) return color;
  float headroom = 1.0 - KNEE;
  float newPeak = 1.0 - headroom * headroom / (peak + headroom - KNEE);
  float kept = 1.0 / (DESATURATION * (peak - newPeak) + 1.0);
  return mix(vec3(newPeak), color * newPeak / peak, kept);
}

// Stephen Hill's fit of the ACES reference and output transforms, brightened so that mid grey stays near itself.
vec3 aces(vec3 color) {
  const mat3 INTO = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
  const mat3 BACK = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
  vec3 v = INTO * color / 0.6;
  return BACK * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081));
}

vec4 pixel(vec2 uv) {
  vec4 light = scReadLight(uv);
  vec3 color = light.rgb * exposure;
  if (curve == NEUTRAL) color = neutral(color);
  if (curve == ACES) color = aces(color);
  return vec4(scEncodeSrgb(color), opaque ? 1.0 : light.a);
}
