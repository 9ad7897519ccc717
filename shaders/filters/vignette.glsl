uniform float radius;
uniform float strength;

vec4 pixel(vec2 uv) {
  float towardsCorner = length(uv - 0.5) * sqrt(2.0);
  vec4 color = screen(uv);
  return vec4(color.rgb * (1.0 - strength * smoothstep(min(radius, 0.999), 1.0, towardsCorner)), color.a);
}
