// The rays of a probe, and where it stands.
#include "tile.glsl"

const int PLACING_RAYS = 16;
// A tile of rays has these in turn: for light, towards glowing meshes, and for sight.
const int LIGHT_RAYS = 192;
const int EMITTER_RAYS = 64;
const int FIRST_SIGHT_RAY = 260;
// Every sixth ray for light is kept, to find bounced light at its end.
const int KEPT_RAYS = 32;
const int KEPT_STRIDE = 6;

uniform isampler2D scPlaces;

// Three numbers from 0 to 1.
vec3 hash(int seed) {
  uvec3 bits = uint(seed) * uvec3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
  bits = (bits ^ bits.yzx >> 15) * 0x2c1b3c6du;
  bits = (bits ^ bits.zxy >> 13) * 0x297a2d39u;
  return vec3(bits >> 8) / 16777216.0;
}

vec3 fibonacci(int ray, int count, float turn) {
  float y = 1.0 - (2.0 * float(ray) + 1.0) / float(count);
  float around = 2.0 * SC_PI * fract(0.618034 * float(ray) + turn);
  return vec3(sqrt(1.0 - y * y) * vec2(cos(around), sin(around)), y).xzy;
}

// Each probe turns its rays in its own way, so that the errors of neighbours cancel. They never change, so nothing flickers.
mat3 rayAxes() {
  vec3 random = hash(scTagOf(scCell.w, scCell.xyz));
  vec3 up = fibonacci(int(4096.0 * random.x), 4096, random.y);
  vec3 side = scUnit(cross(up, fibonacci(1, 3, random.z) + vec3(1e-3)));
  return mat3(side, up, cross(side, up));
}

// Where the probe stands, in cells from its place on the lattice, as a header has it. One that is shut in a solid is not open.
// It steps out through the nearest back face, or else away from a surface that it is close to.
int placeProbe() {
  vec4 wayOut = vec4(0.0, 0.0, 0.0, 1e9);
  vec3 away = vec3(0.0);
  int backs = 0;
  for (int ray = min(scCell.w, 0); ray < PLACING_RAYS; ray++) {
    // The normal of what the ray hit, on the probe's side, and how far that plane is. For a back face it is negative.
    vec4 plane = intBitsToFloat(fetchFromTile(scPlaces, SC_PLACE_TILES, scTile.y, ray));
    if (plane.w < 0.0) backs++;
    if (plane.w < 0.0 && -plane.w < wayOut.w) wayOut = -plane;
    if (plane.w > 0.0 && plane.w < 0.12) away += plane.xyz * max(0.12 - plane.w - dot(away, plane.xyz), 0.0);
  }
  bool isInside = backs > PLACING_RAYS / 4;
  vec3 offset = isInside ? wayOut.xyz * (wayOut.w + 0.08) : away;
  ivec3 steps = ivec3(1023.0 * clamp(offset + 0.5, 0.0, 1.0) + 0.5);
  return steps.x | steps.y << 10 | steps.z << 20 | (isInside && scLargest(abs(offset)) > 0.5 ? 0 : SC_PROBE_IS_OPEN);
}
