// Each pixel is the mean of a square of texels, `factor` a side.
uniform int factor;

vec4 pixel(vec2 uv) {
  ivec2 size = textureSize(scScreen, 0);
  ivec2 first = factor * ivec2(uv * vec2((size + factor - 1) / factor));
  ivec2 end = min(first + factor, size);
  vec4 sum = vec4(0.0);
  for (int y = first.y; y < end.y; y++) {
    for (int x = first.x; x < end.x; x++) sum += texelFetch(scScreen, ivec2(x, y), 0);
  }
  return sum / float((end.x - first.x) * (end.y - first.y));
}
