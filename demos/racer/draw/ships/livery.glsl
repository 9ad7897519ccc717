// Repaints the model's orange in the team's colour, which is in `custom`.
void surface(inout Surface s) {
  const vec3 ORANGE = vec3(0.888, 0.117, 0.013);
  float orange = clamp((s.color.r - 1.08 * s.color.g) / (ORANGE.r - 1.08 * ORANGE.g), 0.0, 1.0);
  s.color = max(s.color + orange * (s.custom.rgb - ORANGE), 0.0);
}
