uniform float percent;

vec4 pixel(vec2 uv) {
  vec4 color = screen(uv);
  float luma = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));
  return vec4(mix(color.rgb, vec3(luma), percent), color.a);
}
