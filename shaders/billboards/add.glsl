uniform sampler2D layer;

vec4 pixel(vec2 uv) {
  return vec4(scSampleLight(layer, uv).rgb, 0.0);
}
