vec3 scEncodeSrgb(vec3 linear) {
  vec3 c = clamp(linear, 0.0, 1.0);
  return mix(12.92 * c, 1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

vec3 scDecodeSrgb(vec3 encoded) {
  vec3 c = clamp(encoded, 0.0, 1.0);
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// A canvas premultiplies after encoding. This gives premultiplied linear light.
vec4 scDecodeDisplayed(vec4 displayed) {
  return vec4(scDecodeSrgb(displayed.rgb / max(displayed.a, 1e-4)) * displayed.a, displayed.a);
}

// Bits are tested because compilers may drop isnan().
bvec3 scIsNan(vec3 v) {
  return greaterThan(floatBitsToUint(v) & 0x7fffffffu, uvec3(0x7f800000u));
}

// Within what a half float holds, with NaN as black.
vec3 scFinite(vec3 color) {
  return clamp(mix(color, vec3(0.0), scIsNan(color)), 0.0, 65000.0);
}

// NaN in a sum of lights comes from overflow, so it stands for the brightest light.
vec4 scFiniteLight(vec4 light) {
  return vec4(scFinite(mix(light.rgb, vec3(65000.0), scIsNan(light.rgb))), light.a);
}

// Added lights can sum past what a half float holds, and filtering would spread that to the texels around, as NaN.
vec4 scSampleLight(sampler2D image, vec2 uv) {
  vec4 light = textureLod(image, uv, 0.0);
  if (any(scIsNan(light.rgb))) light = texelFetch(image, ivec2(uv * vec2(textureSize(image, 0))), 0);
  return scFiniteLight(light);
}

// Users call these as toLinear.
vec3 scToLinear(vec3 color) {
  return scDecodeSrgb(color);
}

vec4 scToLinear(vec4 color) {
  return vec4(scDecodeSrgb(color.rgb), color.a);
}
