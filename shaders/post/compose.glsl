// Lays a see-through view over earlier ones in linear light, and leaves the result as a page expects it.

// What the target held, with its first texel at the fragment `origin`.
uniform sampler2D backdrop;
uniform vec2 origin;
uniform bool hasBackdrop;

vec4 pixel(vec2 uv) {
  vec4 shown = screen(uv);
  vec4 light = vec4(scDecodeSrgb(shown.rgb), shown.a);
  if (hasBackdrop) {
    light += (1.0 - light.a) * scDecodeDisplayed(texelFetch(backdrop, ivec2(gl_FragCoord.xy - origin), 0));
  }
  // Additive light covers nothing, but a page shows only colour that has alpha, so it is given just enough.
  vec3 covering = min(light.rgb, light.a);
  vec3 color = light.a * scEncodeSrgb(covering / max(light.a, 1e-4));
  // Up to a hundredth of alpha, an excess is only the rounding of both to bytes.
  color += (1.0 - light.a) * scEncodeSrgb(light.rgb - covering - 0.01 * light.a);
  return vec4(color, max(light.a, scLargest(color)));
}
