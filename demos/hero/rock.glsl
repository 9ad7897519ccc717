#include "sky.glsl"

void surface(inout Surface s) {
  s.normal = normalize(cross(dFdx(s.position), dFdy(s.position)));
  addHaze(s, 0.85 * (1.0 - exp(-0.004 * length(s.position))));
}
