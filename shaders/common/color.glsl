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

// Within what a half float holds, with NaN as black. Bits are tested because compilers may drop isnan().
vec3 scFinite(vec3 color) {
  bvec3 isNan = greaterThan(floatBitsToUint(color) & 0x7fffffffu, uvec3(0x7f800000u));
  return clamp(mix(color, vec3(0.0), isNan), 0.0, 65000.0);
}
