// The most that the target holds.
uniform float farthest;

vec4 pixel(vec2 uv) {
  return vec4(min(screenDepth(uv), farthest));
}
