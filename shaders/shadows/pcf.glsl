// Shadows with no bias to tune. Three things keep them right:
//
// - Normal offset: a surface is lifted along its normal by about a texel. Unlike a depth bias, that cannot carry it through a wall.
// - Receiver-plane bias: no tap is tested from below the surface's own plane, whose slope in the map is known exactly.
// - Contact hardening: a wide PCF kernel reaches through a nearby wall, and would leak light into a room or
//   shade into a lit corner. So casters within a few texels of the surface are tested by the middle tap
//   alone.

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

float scFilterShadow(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  // A slope-scaled bias: a tap tests 2 x 2 texels against one depth, and the rasteriser has snapped the caster's vertices.
  float steepness = abs(point.slope.x) + abs(point.slope.y);
  point.planeDepth += 0.65 * steepness;
  float depth = max(point.depth, point.planeDepth + dot(point.slope, 0.5 - fract(point.texel - 0.5)));
  float pastContact = depth + SC_CONTACT * point.depthPerTexel + 3.0 * steepness;
  // In a corner, even the middle tap includes a texel of the adjoining face, slightly nearer to the light, so
  // it gets a bias.
  vec2 uv = point.texel * point.uvPerTexel;
  float middle = scTestDepth(maps, layer, uv, max(depth + 1.25 * point.depthPerTexel, 0.0));
  float inContact = middle < 1.0 ? scTestDepth(maps, layer, uv, max(pastContact, 0.0)) - middle : 0.0;

  // PCF runs once normally. Where that finds shadow but the middle tap is lit, it runs again, ignoring casters in contact.
  float lit = 0.0;
  for (int run = 0; run < 2; run++) {
    lit = mix(lit, scPcf(maps, layer, point), run == 0 ? 1.0 : middle);
    if (lit > 0.999 || middle == 0.0) break;
    point.depth = pastContact;
  }
  return lit * (1.0 - inContact);
}
