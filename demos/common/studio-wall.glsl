uniform vec3 backdrop;

void surface(inout Surface s) {
  s.color = backdrop * (0.45 + 0.55 * exp(-5.0 * abs(s.viewDirection.y)));
}
