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
  // Additive light has no alpha, but a page shows only colour that has some, so it is given just enough.
  vec3 covering = min(light.rgb, light.a);
  vec3 color = light.a * scEncodeSrgb(covering / max(light.a, 1e-4));
  // An excess of colour over alpha of up to 1% is only 8-bit rounding, and is ignored.
  color += (1.0 - light.a) * scEncodeSrgb(light.rgb - covering - 0.01 * light.a);
  return vec4(color, max(light.a, scLargest(color)));
}
