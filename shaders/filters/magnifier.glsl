uniform vec2 center;
uniform float radius;
uniform float zoom;

vec4 pixel(vec2 uv) {
  float fromCenter = length((uv - center) * view.size) / view.size.y;
  return screen(fromCenter < radius ? center + (uv - center) / max(zoom, 1e-3) : uv);
}
