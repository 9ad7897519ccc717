uniform bool opaque;

vec4 pixel(vec2 uv) {
  vec4 color = scSampleLight(scScreen, uv);
  return vec4(color.rgb, opaque ? 1.0 : clamp(color.a, 0.0, 1.0));
}
