// The layer holds the light that got through, and in alpha the brightness that there would be with no shadows. Blurring
// only their ratio smooths the shadows' dither, and leaves the highlights sharp (Heitz, Hill and McGuire 2018).
uniform sampler2D layer;

vec4 pixel(vec2 uv) {
  float brightness = texelFetch(layer, ivec2(gl_FragCoord.xy), 0).a;
  if (brightness == 0.0) return vec4(0.0);
  // A box of 4 x 4 pixels about this one, in 9 bilinear taps.
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    vec2 side = vec2(i % 3 - 1, i / 3 - 1);
    vec2 weights = 1.0 + 0.5 * abs(side);
    vec2 tap = min(gl_FragCoord.xy + 4.0 / 3.0 * side, scSceneSize - 0.5);
    sum += weights.x * weights.y * min(textureLod(layer, tap / vec2(textureSize(layer, 0)), 0.0), 65000.0);
  }
  return vec4(scFinite(sum.rgb * (brightness / sum.a)), 0.0);
}
