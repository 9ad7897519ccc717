// Premultiplied linear light.
uniform sampler2D layer;
// Whether `screen` holds displayed values.
uniform bool isDisplayed;

vec4 pixel(vec2 uv) {
  vec4 under = screen(uv);
  vec4 over = scSampleLight(layer, uv);
  vec3 color = over.rgb + (1.0 - over.a) * (isDisplayed ? scDecodeSrgb(under.rgb) : under.rgb);
  return vec4(isDisplayed ? scEncodeSrgb(color) : color, mix(under.a, 1.0, over.a));
}
