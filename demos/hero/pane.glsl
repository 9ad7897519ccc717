// Tinted glass with a lit edge. A pane's `custom` holds its width and length, in metres.
void surface(inout Surface s) {
  vec2 toEdges = (0.5 - abs(s.uv - 0.5)) * s.custom.xy;
  float toEdge = min(toEdges.x, toEdges.y);
  float pixel = fwidth(toEdge);
  float edge = clamp((0.03 - toEdge) / pixel + 0.5, 0.0, 1.0) * min(0.08 / pixel, 1.0);
  float grazing = 1.0 - abs(dot(s.normal, s.viewDirection));

  s.alpha = mix(s.alpha + 0.3 * pow(max(grazing, 0.0), 3.0) + 0.3 * exp(-5.0 * toEdge), 1.0, edge);
  s.emissive = s.color * 0.5 + edge * (1.2 * s.color + 0.15);
}
