uniform sampler2D mask;
uniform float width;

vec4 pixel(vec2 uv) {
  float sum = 0.0;
  for (float x = -9.0; x <= 9.0; x++) {
    sum += exp(-2.0 * x * x / (width * width)) * texture(mask, uv + vec2(x / view.size.x, 0.0)).a;
  }
  return vec4(sum);
}
