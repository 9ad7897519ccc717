#include "../common/depth.glsl"

// Half-size: its texel (i, j) is of the pixel (2i, 2j).
uniform sampler2D scOcclusion;

// Takes only the neighbours that lie on this fragment's own surface. Each of the surfaces that share an
// antialiased pixel so gets its own value, and one that the depth pass missed gets none.
float scScreenOcclusion(vec3 faceNormal) {
  // From depth, as its neighbours' are, since across a huge triangle depth and the varyings drift apart.
  vec3 viewPosition = scViewPosition(gl_FragCoord.xy, scLinearDepth(gl_FragCoord.xy, gl_FragCoord.z));
  vec3 viewNormal = scToViewSpace(faceNormal);
  vec2 at = 0.5 * floor(gl_FragCoord.xy);
  ivec2 last = textureSize(scOcclusion, 0) - 1;
  float sum = 1e-5;
  float weights = 1e-5;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = min(ivec2(at) + ivec2(corner & 1, corner >> 1), last);
    vec2 nearness = max(1.0 - abs(vec2(texel) - at), 0.02);
    float weight = nearness.x * nearness.y * scSameSurface(viewPosition, viewNormal, scViewPositionAt(2 * texel));
    sum += weight * texelFetch(scOcclusion, texel, 0).r;
    weights += weight;
  }
  return sum / weights;
}
