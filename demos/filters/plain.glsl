// This changes nothing. Try a built-in filter on it,
// or write your own, with screen(uv), screenDepth(uv),
// screenNormal(uv), frame.time and view.size.
uniform float percent;

vec4 pixel(vec2 uv) {
  // uv.x += 0.01 * percent * sin(30.0 * uv.y + frame.time);
  return screen(uv);
}
