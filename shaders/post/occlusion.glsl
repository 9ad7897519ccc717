// Reads what the effects of the lighting stage have made, such as SSAO.
#ifndef SC_LEAN
#include "../post/groove.glsl"

layout(std140) uniform ScOcclusionBlock {
  int scHasOcclusion;
};

// Half-size: its texel (i, j) is of the pixel (2i, 2j). Alpha is the light in a groove.
uniform sampler2D scOcclusion;

// Of the texels within `reach` that lie on this fragment's surface: their weighted sum, its weight, and their share.
vec3 scGatherOcclusion(vec3 position, vec3 normal, int reach) {
  vec2 at = 0.5 * floor(gl_FragCoord.xy);
  ivec2 last = textureSize(scOcclusion, 0) - 1;
  // A plane may pass through far things too, so across a wide reach the depth counts as well.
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
  // From depth, as its neighbours' are, since across a huge triangle depth and the varyings drift apart.
  vec3 position = scViewPosition(gl_FragCoord.xy, scLinearDepth(gl_FragCoord.xy, gl_FragCoord.z));
  vec3 normal = scToViewSpace(faceNormal);
  vec3 sum = scGatherOcclusion(position, normal, 1);
  if (sum.z > 0.85) return sum.x / sum.y;
  // At an edge the half-size image may have missed this surface, or met it only here and there.
  sum = scGatherOcclusion(position, normal, 2);
  ivec2 here = ivec2(gl_FragCoord.xy);
  float inGroove = texelFetch(scOcclusion, min(here / 2, textureSize(scOcclusion, 0) - 1), 0).a;
  return min((sum.x + 0.03) / (sum.y + 0.03), mix(1.0, inGroove, scGrooveAt(here, position, normal)));
}
#endif
