// A cool tube with dark corners.
void surface(inout Surface s) {
  vec2 p = s.uv - 0.5;
  s.color = (s.color + 0.015) * vec3(1.1, 1.4, 1.6) * (1.0 - 1.4 * dot(p, p));
}
