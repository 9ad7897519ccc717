// Each pixel is the mean of a square of texels, `factor` a side.
uniform int factor;
// Whether alpha counts, so that the colours under clear texels must stay out of the mean.
uniform bool weighsByAlpha;

vec4 pixel(vec2 uv) {
  ivec2 size = textureSize(scScreen, 0);
  ivec2 first = factor * ivec2(uv * vec2((size + factor - 1) / factor));
  ivec2 end = min(first + factor, size);
  vec4 sum = vec4(0.0);
  vec3 weighted = vec3(0.0);
  for (int y = first.y; y < end.y; y++) {
    for (int x = first.x; x < end.x; x++) {
      vec4 texel = texelFetch(scScreen, ivec2(x, y), 0);
      sum += texel;
      weighted += texel.a * texel.rgb;
    }
  }
  vec4 mean = sum / float((end.x - first.x) * (end.y - first.y));
  return weighsByAlpha && sum.a > 0.0 ? vec4(weighted / sum.a, mean.a) : mean;
}
