#include "../common/depth.glsl"

// 1 where the pixels on both sides rise well above a point's plane, as in a groove, and 0 on a wire or the horizon.
// It stands in for ambient occlusion on what is too thin for a half-size image.
float scGrooveAt(ivec2 pixel, vec3 position, vec3 normal) {
  vec4 rises;
  for (int i = 0; i < 4; i++) {
    ivec2 way = (i < 2 ? ivec2(3, 0) : ivec2(0, 3)) * (2 * (i & 1) - 1);
    rises[i] = dot(scViewPositionAt(pixel + way) - position, normal);
  }
  float sunkBy = max(min(rises.x, rises.y), min(rises.z, rises.w));
  return smoothstep(1.0, 4.0, sunkBy / scPixelSize(-position.z)) * (1.0 - smoothstep(0.5, 1.0, sunkBy));
}

// The share of light that reaches the bottom of a groove. It is also the least visibility anywhere, to allow
// for bounced light.
const float SC_GROOVE_LIGHT = 0.33;
