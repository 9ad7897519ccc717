// Bright at the rim, with bands that run along it. `custom.x` is its strength.
void surface(inout Surface s) {
  float rim = 1.0 - min(abs(dot(s.normal, s.viewDirection)), 1.0);
  float bands = 0.75 + 0.25 * sin(24.0 * s.objectPosition.z - 14.0 * frame.time);
  s.alpha = s.custom.x * bands * (0.08 + 0.8 * rim * rim * rim);
}
