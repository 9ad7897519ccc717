vec4 pixel(vec2 uv) {
  return scSurfaceAt(scPixelAt(uv));
}
