uniform ivec3 picks;

vec4 pixel(vec2 uv) {
  vec4 color = screen(uv);
  return vec4(color[picks.x], color[picks.y], color[picks.z], color.a);
}
