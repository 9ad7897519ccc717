vec4 pixel(vec2 uv) {
  return screen(vec2(uv.x, 1.0 - uv.y));
}
