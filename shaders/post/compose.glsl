// Composites a see-through view over earlier ones in linear light. The result is premultiplied sRGB, as a canvas expects.

// A copy of what the target held. Its first texel is at the fragment coordinate `origin`.
uniform sampler2D backdrop;
uniform vec2 origin;
uniform bool hasBackdrop;

vec4 pixel(vec2 uv) {
  vec4 shown = screen(uv);
  vec4 light = vec4(scDecodeSrgb(shown.rgb), shown.a);
  if (hasBackdrop) {
    light += (1.0 - light.a) * scDecodeDisplayed(texelFetch(backdrop, ivec2(gl_FragCoord.xy - origin), 0));
  }
  // Light that exceeds its alpha, such as a glow, needs more alpha, since a page shows only colour that has some. All
  // three channels are scaled alike, which keeps the hue. An excess of up to 1% is only 8-bit rounding.
  float peak = scLargest(light.rgb);
  float excess = (peak - 1.01 * light.a) / max(1.0 - light.a, 1e-4);
  float alpha = mix(light.a, 1.0, scEncodeSrgb(vec3(excess)).r);
  vec3 covering = alpha * scEncodeSrgb(light.rgb / max(max(light.a, peak), 1e-6));
  // Light that only adds is exact over black.
  vec3 added = scEncodeSrgb(light.rgb);
  added *= min(alpha / max(scLargest(added), 1e-6), 1.0);
  return vec4(mix(covering, added, 1.0 - min(light.a / max(peak, 1e-6), 1.0)), alpha);
}
