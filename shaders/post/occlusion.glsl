// Reads what the effects of the lighting stage have made, such as SSAO. What blends has no use for it, and a slab needs its texture units.
#if !defined(SC_NO_OCCLUSION) && !defined(SC_SLAB)
#include "../post/groove.glsl"

layout(std140) uniform ScOcclusionBlock {
  ivec4 scHasOcclusion;
};

// Half-size: its texel (i, j) belongs to the pixel (2i, 2j). Alpha is the light in a groove.
uniform sampler2D scOcclusion;

// Only what is in the depth prepass has occlusion of its own.
bool scTakesOcclusion() {
#if defined(SC_SHADOW_CATCHER) || defined(SC_DECAL)
  return true;
#else
  return scModes.x == SC_OPAQUE;
#endif
}

// A bilateral upsample over the texels within `reach` that lie on this fragment's surface. Returns their
// weighted sum, the total weight, and the share of texels that are on the surface.
vec3 scGatherOcclusion(vec3 position, vec3 normal, int reach) {
  vec2 at = 0.5 * floor(gl_FragCoord.xy);
  ivec2 last = (ivec2(view.size) - 1) / 2;
  // Distant surfaces may lie in the same plane by chance, so a wide kernel also weighs by depth.
  float depthWeight = reach > 1 ? 0.8 / scPixelSize(-position.z) : 0.0;
  int side = 2 * reach;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < side * side; i++) {
    ivec2 texel = ivec2(at) + ivec2(i % side, i / side) + 1 - reach;
    vec2 nearness = 1.0 - abs(vec2(texel) - at) / float(reach);
    texel = clamp(texel, ivec2(0), last);
    vec3 neighbour = scViewPositionAt(2 * texel);
    float isSame = scSameSurface(position, normal, neighbour);
    float apart = depthWeight * (neighbour.z - position.z);
    float weight = nearness.x * nearness.y * isSame / (1.0 + apart * apart);
    sum += vec3(weight * texelFetch(scOcclusion, texel, 0).r, weight, isSame / float(side * side));
  }
  return sum;
}

// Each of the surfaces that share an antialiased pixel gets its own value.
float scScreenOcclusion(vec3 faceNormal) {
  // The position is reconstructed from depth, like its neighbours', since depth and varyings drift apart
  // across a huge triangle.
#ifdef SC_DECAL
  vec3 position = scViewPositionAt(ivec2(gl_FragCoord.xy));
#else
  vec3 position = scViewPosition(gl_FragCoord.xy, scLinearDepth(gl_FragCoord.xy, gl_FragCoord.z));
#endif
  vec3 normal = scToViewSpace(faceNormal);
  vec3 sum = scGatherOcclusion(position, normal, 1);
  if (sum.z > 0.85) return sum.x / sum.y;
  // At an edge, few of the half-size texels may lie on this surface, so the kernel is widened.
  sum = scGatherOcclusion(position, normal, 2);
  ivec2 here = ivec2(gl_FragCoord.xy);
  float inGroove = texelFetch(scOcclusion, min(here / 2, (ivec2(view.size) - 1) / 2), 0).a;
  return min((sum.x + 0.03) / (sum.y + 0.03), mix(1.0, inGroove, scGrooveAt(here, position, normal)));
}
#endif
