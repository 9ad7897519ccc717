uniform float gain;

vec4 pixel(vec2 uv) {
  vec4 color = scReadLight(uv);
  return vec4(scFinite(gain * color.rgb), clamp(color.a, 0.0, 1.0));
}
