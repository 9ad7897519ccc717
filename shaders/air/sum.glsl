// Adds to each slice the light of those before it: first within its row of tiles, and then that of the earlier rows.
uniform bool addsRows;

vec4 pixel(vec2 uv) {
  ivec2 size = textureSize(scScreen, 0) / 8;
  ivec2 texel = ivec2(gl_FragCoord.xy);
  ivec2 tile = texel / size;
  ivec2 first = addsRows ? texel % size + ivec2(7 * size.x, 0) : ivec2(texel.x % size.x, texel.y);
  ivec2 stride = addsRows ? ivec2(0, size.y) : ivec2(size.x, 0);
  vec4 sum = texelFetch(scScreen, texel, 0);
  for (int i = 0; i < (addsRows ? tile.y : tile.x); i++) sum.rgb += texelFetch(scScreen, first + i * stride, 0).rgb;
  return vec4(scFinite(sum.rgb), sum.a);
}
