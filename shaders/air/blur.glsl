// A box of 4 x 4 texels within a tile, which evens out the dither of fog.glsl.
vec4 pixel(vec2 uv) {
  vec2 size = vec2(textureSize(scScreen, 0));
  vec2 corner = floor(8.0 * uv) * size / 8.0;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    vec2 side = vec2(i % 3 - 1, i / 3 - 1);
    vec2 weights = 1.0 + 0.5 * abs(side);
    vec2 tap = clamp(gl_FragCoord.xy + 4.0 / 3.0 * side, corner + 0.5, corner + size / 8.0 - 0.5);
    sum += weights.x * weights.y * screen(tap / size);
  }
  return sum / 16.0;
}
