// Exposed linear light to displayed values.

const int NONE = 0;
const int NEUTRAL = 1;
const int ACES = 2;

uniform int curve;
uniform bool opaque;
// Whether the image is a resolve of several samples a pixel.
uniform bool isResolved;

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

vec3 toneMap(vec3 color) {
  if (curve == NEUTRAL) color = neutral(color);
  if (curve == ACES) color = aces(color);
  return clamp(color, 0.0, 1.0);
}

// MSAA averages linear light, so one sample of something very bright whitens its whole pixel, and the edge is jagged
// again. WebGL2 cannot read the samples. But such a pixel is a mix of its brightest and darkest neighbours, so those are
// tone mapped in its place, and mixed in the same shares.
vec3 toneMapEdge(vec2 uv, vec3 light) {
  ivec2 size = ivec2(scScreenSize);
  vec3 darkest = light;
  vec3 brightest = light;
  for (int i = 0; i < 4; i++) {
    ivec2 texel = clamp(ivec2(uv * vec2(size)) + 2 * ivec2(i & 1, i >> 1) - 1, ivec2(0), size - 1);
    vec3 neighbour = min(texelFetch(scScreen, texel, 0).rgb, 65000.0);
    if (scLargest(neighbour) < scLargest(darkest)) darkest = neighbour;
    if (scLargest(neighbour) > scLargest(brightest)) brightest = neighbour;
  }
  vec3 own = toneMap(light);
  if (scLargest(brightest) <= max(scLargest(light), 1.0)) return own;
  vec3 span = brightest - darkest;
  float share = dot(light - darkest, span) / dot(span, span);
  float misfit = distance(light, darkest + share * span) / length(span);
  // One sample is a quarter. A smaller share, or a colour that is no mix of the two, is a surface of its own.
  float isMix = smoothstep(0.1, 0.2, share) * (1.0 - smoothstep(0.05, 0.15, misfit));
  return mix(own, mix(toneMap(darkest), toneMap(brightest), min(share, 1.0)), isMix);
}

vec4 pixel(vec2 uv) {
  vec4 light = scReadLight(uv);
  bool mayBeBrightEdge = isResolved && scLargest(light.rgb) > 0.25;
  vec3 color = scEncodeSrgb(mayBeBrightEdge ? toneMapEdge(uv, light.rgb) : toneMap(light.rgb));
  // Dithering hides the steps of slow ramps. At just under half a level, it leaves a colour that 8 bits hold as it is.
  if (curve != NONE) color += (scPixelNoise(floor(uv * view.size)) - 0.5) * (0.85 / 255.0);
  return vec4(color, opaque ? 1.0 : light.a);
}
