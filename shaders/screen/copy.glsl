uniform bool opaque;

vec4 pixel(vec2 uv) {
  vec4 color = screen(uv);
  return vec4(scFinite(color.rgb), opaque ? 1.0 : clamp(color.a, 0.0, 1.0));
}
