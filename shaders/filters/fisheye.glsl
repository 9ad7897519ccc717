uniform vec2 center;
uniform float radius;
uniform float zoom;

vec4 pixel(vec2 uv) {
  float fromCenter = length((uv - center) * view.size) / view.size.y;
  if (fromCenter >= radius) return screen(uv);
  // The scale rises with the distance and reaches 1 at the rim, so the mapping has no seam or fold.
  float scale = mix(1.0 / max(zoom, 1.0), 1.0, fromCenter * fromCenter / (radius * radius));
  return screen(center + (uv - center) * scale);
}
