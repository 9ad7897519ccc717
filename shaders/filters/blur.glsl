uniform float offset;
uniform float percent;

vec4 pixel(vec2 uv) {
  vec4 sum = screen(uv + offset) + screen(uv - offset);
  sum += screen(uv + vec2(offset, -offset)) + screen(uv + vec2(-offset, offset));
  return mix(screen(uv), sum / 4.0, percent);
}
