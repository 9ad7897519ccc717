// Shadows with no bias to tune. Four things keep them right:
//
// - Normal offset: a surface is lifted along its normal by about a texel. Unlike a depth bias, that cannot carry it through a wall.
// - Receiver-plane bias: no tap is tested from below the surface's own plane, whose slope in the map is known exactly.
// - Contact hardening: a wide PCF kernel reaches through a nearby wall, and would leak light into a room or
//   shade into a lit corner. So casters within a few texels of the surface are tested by the middle tap
//   alone.
// - Where a thin wall meets a floor, the map cannot tell its two sides apart. But the eye is on the same side as what it
//   sees, so a point on the way to the eye decides.

// Beyond this, about 87° from the normal, the receiver plane's slope is clamped.
const float SC_LEAST_COSINE = 0.05;
// How near a caster must be to count as in contact, in texels.
const float SC_CONTACT = 8.0;

// A receiver in one map. Depth is reversed: nearer the light is greater.
struct ScMapPoint {
  vec2 texel;
  float uvPerTexel;
  float depth;
  // The depth of the receiver's plane at `texel`, and its change from one texel to the next.
  float planeDepth;
  vec2 slope;
  // The change in depth for one texel's length towards the light.
  float depthPerTexel;
  // The change in `texel` and `depth` for one texel's length towards the eye, and how many such lengths stay in the map.
  vec3 towardsEye;
  float stepsToEye;
};

// The length of the normal offset, in texels.
float scNormalOffset(ScReceiver receiver, vec3 towardsLight) {
  return 0.5 + length(cross(receiver.smoothNormal, towardsLight));
}

// Fades the light past the terminator, where a normal map could still tilt the shading normal towards it.
float scFacesLight(ScReceiver receiver, vec3 towardsLight) {
  return clamp(1.0 + 20.0 * dot(receiver.smoothNormal, towardsLight), 0.0, 1.0);
}

// A map has one level and one filter, so derivatives play no part, and it may be read in a branch.
float scTestDepth(sampler2DArrayShadow maps, float layer, vec2 uv, float depth) {
  return texture(maps, vec4(uv, layer, depth));
}

float scTestRow(sampler2DArrayShadow maps, float layer, vec3 us, float v, vec3 depths, vec3 weights) {
  return weights.x * scTestDepth(maps, layer, vec2(us.x, v), depths.x) +
    weights.y * scTestDepth(maps, layer, vec2(us.y, v), depths.y) +
    weights.z * scTestDepth(maps, layer, vec2(us.z, v), depths.z);
}

// PCF by a box of 4 texels blurred by one of 2, in 9 bilinear taps. It averages any pattern of period 4
// exactly, so the dither that glass and distant cut-outs leave in a map comes out as an even shade.
float scPcf(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  vec2 first = floor(point.texel - 0.5) + 0.5;
  vec2 f = point.texel - first;
  vec2 low = (first + (2.0 - f) / (3.0 - 2.0 * f) - 2.0) * point.uvPerTexel;
  vec2 middle = (first + 0.5) * point.uvPerTexel;
  vec2 high = (first + f / (1.0 + 2.0 * f) + 2.0) * point.uvPerTexel;
  vec3 us = vec3(low.x, middle.x, high.x);
  vec3 weights = vec3(1.5 - f.x, 2.0, 0.5 + f.x) / 16.0;
  vec3 plane = point.planeDepth + dot(point.slope, 0.5 - f) + vec3(-2.0, 0.0, 2.0) * point.slope.x;
  float least = max(point.depth, 0.0);
  return (1.5 - f.y) * scTestRow(maps, layer, us, low.y, max(plane - 2.0 * point.slope.y, least), weights) +
    2.0 * scTestRow(maps, layer, us, middle.y, max(plane, least), weights) +
    (0.5 + f.y) * scTestRow(maps, layer, us, high.y, max(plane + 2.0 * point.slope.y, least), weights);
}

// The lit share of the 2 x 2 texels around an offset from the point, tested from `depth` or else from just above its plane.
float scTestBlock(sampler2DArrayShadow maps, float layer, ScMapPoint point, vec2 offset, float depth) {
  vec2 corner = round(point.texel + offset);
  float ofPlane = point.planeDepth + dot(point.slope, corner - point.texel);
  return scTestDepth(maps, layer, corner * point.uvPerTexel, max(max(depth, ofPlane), 0.0));
}

// The lit share of each quarter of 4 x 4 texels.
vec4 scTestQuarters(sampler2DArrayShadow maps, float layer, ScMapPoint point, vec2 offset) {
  vec4 lit;
  for (int i = 0; i < 4; i++) lit[i] = scTestBlock(maps, layer, point, offset + 2.0 * vec2(i & 1, i >> 1) - 1.0, point.depth);
  return lit;
}

// Whether a caster beside a point is glass, whose dither pattern only the whole kernel evens out. Its quarters are all
// partly lit, and alike, and they repeat.
bool scIsDithered(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  for (int side = 0; side < 4; side++) {
    vec2 offset = 8.0 * vec2(side & 1, side >> 1) - 4.0;
    vec4 lit = scTestQuarters(maps, layer, point, offset);
    float spread = max(scLargest(lit.xyz), lit.w) + max(scLargest(-lit.xyz), -lit.w);
    if (spread > 0.3 || abs(dot(lit, vec4(0.25)) - 0.5) > 0.4) continue;
    if (distance(lit, scTestQuarters(maps, layer, point, 2.0 * offset)) < 0.1) return true;
  }
  return false;
}

// Whether the way from a point to the eye leads deep into full shade, before it meets full light.
bool scIsShutIn(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  int shaded = 0;
  for (float steps = 0.0; steps < 200.0; steps = 3.0 * steps + 4.0) {
    vec3 way = min(steps, point.stepsToEye) * point.towardsEye;
    float depth = point.depth + way.z;
    if (scTestBlock(maps, layer, point, way.xy, depth - point.depthPerTexel) > 0.99) return false;
    if (steps > 0.0 && scTestBlock(maps, layer, point, way.xy, depth + 2.0 * point.depthPerTexel) < 0.01) shaded++;
    if (shaded == 3 || (shaded > 0 && steps > 100.0)) return true;
  }
  return false;
}

float scFilterShadow(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  // A slope-scaled bias: a tap tests 2 x 2 texels against one depth, and the rasteriser has snapped the caster's vertices.
  float steepness = abs(point.slope.x) + abs(point.slope.y);
  point.planeDepth += 0.65 * steepness;
  float depth = max(point.depth, point.planeDepth + dot(point.slope, 0.5 - fract(point.texel - 0.5)));
  float pastContact = depth + SC_CONTACT * point.depthPerTexel + 3.0 * steepness;

  // PCF runs once in full light or shade. At an edge it runs again, ignoring the casters in contact, and if there are
  // any, once more, ignoring only those that touch the surface.
  vec3 lit;
  for (int run = 0; run < 3; run++) {
    ScMapPoint tested = point;
    if (run == 1) tested.depth = pastContact;
    if (run == 2) tested.planeDepth += SC_CONTACT * point.depthPerTexel + 0.5 * steepness;
    lit[run] = scPcf(maps, layer, tested);
    if (lit.x == 0.0 || lit.x > 0.999 || (run == 1 && lit.y - lit.x < 0.001)) return lit.x;
  }
  if (scIsDithered(maps, layer, point)) return lit.x;
  if (lit.z - lit.x > 0.001 && scIsShutIn(maps, layer, point)) return 0.0;

  // In a corner, even the middle tap includes a texel of the adjoining face, slightly nearer to the light, so
  // it gets a bias.
  vec2 uv = point.texel * point.uvPerTexel;
  float middle = scTestDepth(maps, layer, uv, max(depth + 1.25 * point.depthPerTexel, 0.0));
  float inContact = scTestDepth(maps, layer, uv, max(pastContact, 0.0)) - middle;
  return mix(lit.x, lit.y, middle) * (1.0 - inContact);
}
