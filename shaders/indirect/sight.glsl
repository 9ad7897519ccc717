// One cell of a probe's sight: the planes at its four corners.
#include "rays.glsl"

uniform isampler2D scRays;

int planeAt(ivec2 corner) {
  return fetchFromTile(scRays, SC_RAY_TILES, scTile.y, FIRST_SIGHT_RAY + corner.x + 10 * corner.y).y;
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy) - scTile.zw;
  scTexel = ivec4(planeAt(cell), planeAt(cell + ivec2(1, 0)), planeAt(cell + ivec2(0, 1)), planeAt(cell + 1));
}
