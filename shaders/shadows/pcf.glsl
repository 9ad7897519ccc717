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

// The shaded point in the map that is being read. Depth is reversed: nearer the light is greater.
float scMapLayer;
vec2 scMapTexel;
float scUvPerTexel;
float scMapDepth;
// The depth of the point's plane at its texel, and the change in that from one texel to the next.
float scPlaneDepth;
vec2 scPlaneSlope;
// The change in depth for one texel's length towards the light.
float scDepthPerTexel;

// The length of the normal offset, in texels.
float scNormalOffset(vec3 towardsLight) {
  return 0.5 + length(cross(scLitSmoothNormal, towardsLight));
}

// Fades the light past the terminator, where a normal map could still tilt the shading normal towards it.
float scFacesLight(vec3 towardsLight) {
  return clamp(1.0 + 20.0 * dot(scLitSmoothNormal, towardsLight), 0.0, 1.0);
}

// A map has no mipmaps. Implicit derivatives would make ANGLE on Direct3D flatten every branch around this.
float scTestMap(sampler2DArrayShadow maps, vec2 texel, float depth) {
  return textureGrad(maps, vec4(texel * scUvPerTexel, scMapLayer, max(depth, 0.0)), vec2(0.0), vec2(0.0));
}

// The corner of four texels that is nearest to an offset from the point.
vec2 scCornerAt(vec2 offset) {
  return floor(scMapTexel + offset + 0.5);
}

float scPlaneDepthAt(vec2 texel) {
  return scPlaneDepth + dot(scPlaneSlope, texel - scMapTexel);
}

// The lit share of the 2 x 2 texels around a corner, tested from `depth` or else from just above the point's plane.
float scTestBlock(sampler2DArrayShadow maps, vec2 corner, float depth) {
  return scTestMap(maps, corner, max(depth, scPlaneDepthAt(corner)));
}

// PCF by a box of 4 texels blurred by one of 2, in 9 bilinear taps. It averages any pattern of period 4
// exactly, so the dither that glass and distant cut-outs leave in a map comes out as an even shade.
// It gives three results: as it is, ignoring casters up to the depth `pastContact`, and ignoring those up to `lift` above the plane.
vec3 scPcf(sampler2DArrayShadow maps, float pastContact, float lift) {
  vec2 middle = scCornerAt(vec2(0.0));
  vec3 lit = vec3(0.0);
  for (int tap = SC_UNKNOWN_ZERO; tap < 9; tap++) {
    vec2 side = vec2(tap % 3 - 1, tap / 3 - 1);
    vec2 weights = 2.0 - abs(side) + side * (scMapTexel - middle);
    vec2 corner = middle + 2.0 * side;
    vec2 texel = corner - 0.25 * side / weights;
    float plane = scPlaneDepthAt(corner);
    vec3 depths = max(vec3(scMapDepth, pastContact, scMapDepth), vec3(plane, plane, plane + lift));
    lit += weights.x * weights.y * vec3(scTestMap(maps, texel, depths.x), scTestMap(maps, texel, depths.y), scTestMap(maps, texel, depths.z));
  }
  return lit / 16.0;
}

// The lit share of five of the kernel's blocks, its middle and its corners. Dither needs two more, or it could hide between them.
float scProbe(sampler2DArrayShadow maps) {
#ifdef SC_NO_DITHERED_CASTERS
  const int TAPS = 5;
#else
  const int TAPS = 7;
#endif
  vec2 middle = scCornerAt(vec2(0.0));
  float lit = 0.0;
  for (int tap = SC_UNKNOWN_ZERO; tap < TAPS; tap++) {
    vec2 offset = tap < 4 ? 4.0 * vec2(tap & 1, tap >> 1) - 2.0 : 2.0 * vec2(tap & 1, tap >> 1 & 1);
    lit += scTestBlock(maps, middle + offset, scMapDepth);
  }
  return lit / float(TAPS);
}

#ifndef SC_NO_DITHERED_CASTERS
// Whether a caster beside the point is glass, whose dither only the whole kernel evens out. The quarters of its pattern
// are all partly lit, and alike, and they repeat.
bool scIsDithered(sampler2DArrayShadow maps) {
  for (int side = SC_UNKNOWN_ZERO; side < 4; side++) {
    vec2 way = 8.0 * vec2(side & 1, side >> 1) - 4.0;
    vec3 leastMostAndSum = vec3(1.0, 0.0, 0.0);
    float mismatch = 0.0;
    for (int quarter = SC_UNKNOWN_ZERO; quarter < 4; quarter++) {
      vec2 corner = scCornerAt(way + 2.0 * vec2(quarter & 1, quarter >> 1) - 1.0);
      float lit = scTestBlock(maps, corner, scMapDepth);
      leastMostAndSum = vec3(min(leastMostAndSum.x, lit), max(leastMostAndSum.y, lit), leastMostAndSum.z + lit);
      mismatch += abs(lit - scTestBlock(maps, corner + way, scMapDepth));
    }
    if (leastMostAndSum.y - leastMostAndSum.x < 0.3 && abs(leastMostAndSum.z - 2.0) < 1.6 && mismatch < 0.1) return true;
  }
  return false;
}
#endif

// Whether the way from the point to the eye leads deep into full shade, before it meets full light.
// `toEye` is that way in the map's axes, a texel long, and how many such steps stay in the map.
bool scIsShutIn(sampler2DArrayShadow maps, vec4 toEye) {
  float shaded = 0.0;
  bool isOpen = false;
  for (float steps = float(SC_UNKNOWN_ZERO); steps < 200.0; steps = 3.0 * steps + 4.0) {
    vec3 way = min(steps, toEye.w) * toEye.xyz;
    vec2 corner = scCornerAt(way.xy);
    float depth = scMapDepth + way.z * scDepthPerTexel;
    bool isLit = scTestBlock(maps, corner, depth - scDepthPerTexel) > 0.99;
    bool isDark = scTestBlock(maps, corner, depth + 2.0 * scDepthPerTexel) < 0.01;
    isOpen = isOpen || (isLit && shaded < 3.0);
    shaded += isDark ? min(steps, 1.0) : 0.0;
  }
  return !isOpen && shaded > 0.0;
}

// If a caster `touches` the surface at the edge of its shadow, the caller must also ask scIsShutIn.
float scFilterShadow(sampler2DArrayShadow maps, out bool touches) {
  touches = false;
#ifdef SC_AIR
  // Air has no surface to shade itself, and is blurred afterwards.
  return scTestMap(maps, scMapTexel, scMapDepth);
#endif
  // A slope-scaled bias: a tap tests 2 x 2 texels against one depth, and the rasteriser has snapped the caster's vertices.
  float steepness = abs(scPlaneSlope.x) + abs(scPlaneSlope.y);
  scPlaneDepth += 0.65 * steepness;
  float probed = scProbe(maps);
  if (probed < 0.001 || probed > 0.999) return round(probed);

  float depth = max(scMapDepth, scPlaneDepthAt(scCornerAt(vec2(0.0))));
  float contact = SC_CONTACT * scDepthPerTexel;
  float pastContact = depth + contact + 3.0 * steepness;
  vec3 lit = scPcf(maps, pastContact, contact + 0.5 * steepness);
  if (lit.y - lit.x < 0.001) return lit.x;
#ifndef SC_NO_DITHERED_CASTERS
  if (scIsDithered(maps)) return lit.x;
#endif
  touches = lit.z - lit.x > 0.001;

  // In a corner, even the middle tap includes a texel of the adjoining face, slightly nearer to the light, so
  // it gets a bias.
  float middle = scTestMap(maps, scMapTexel, depth + 1.25 * scDepthPerTexel);
  float inContact = scTestMap(maps, scMapTexel, pastContact) - middle;
  return mix(lit.x, lit.y, middle) * (1.0 - inContact);
}
