#include "../common/depth.glsl"

// Half-size: its texel (i, j) is of the pixel (2i, 2j).
uniform sampler2D scOcclusion;

const float SC_GROOVE_LIGHT = 0.25;

// Takes only the neighbours that lie on this fragment's own surface. Each of the surfaces that share an
// antialiased pixel so gets its own value. Of those that the half-size image missed, only a groove is darkened.
float scScreenOcclusion(vec3 faceNormal) {
  // From depth, as its neighbours' are, since across a huge triangle depth and the varyings drift apart.
  vec3 viewPosition = scViewPosition(gl_FragCoord.xy, scLinearDepth(gl_FragCoord.xy, gl_FragCoord.z));
  vec3 viewNormal = scToViewSpace(faceNormal);
  vec2 at = 0.5 * floor(gl_FragCoord.xy);
  ivec2 last = textureSize(scOcclusion, 0) - 1;
  float sum = 0.0;
  float weights = 0.0;
  float sunkBy = SC_FARTHEST_DEPTH;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = min(ivec2(at) + ivec2(corner & 1, corner >> 1), last);
    vec2 nearness = max(1.0 - abs(vec2(texel) - at), 0.02);
    vec3 neighbour = scViewPositionAt(2 * texel);
    float weight = nearness.x * nearness.y * scSameSurface(viewPosition, viewNormal, neighbour);
    sunkBy = min(sunkBy, neighbour.z - viewPosition.z);
    sum += weight * texelFetch(scOcclusion, texel, 0).r;
    weights += weight;
  }
  float guess = sunkBy > 0.0 ? mix(SC_GROOVE_LIGHT, 1.0, smoothstep(0.5, 1.0, sunkBy)) : 1.0;
  return (sum + 1e-5 * guess) / (weights + 1e-5);
}
