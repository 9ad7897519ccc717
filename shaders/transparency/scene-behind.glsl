// The opaque scene behind a material that blends. Users call these as sceneDepth and sceneColor.
// Only the colour stage has that scene. To the others it is black, and far away.
#include "../common/depth.glsl"

#ifdef SC_COLOR_STAGE
uniform sampler2D scOpaqueColor;

float scSceneDepth(vec2 uv) {
  ivec2 pixel = ivec2(clamp(uv, 0.0, 1.0) * scSceneSize);
  float depth = scDepthAt(pixel);
  if (depth > scOwnDepth || pixel != ivec2(gl_FragCoord.xy)) return depth;
  // With MSAA, this fragment may show beside something nearer that has the pixel's centre. What is behind it is in a neighbour.
  for (int i = 0; i < 4; i++) depth = max(depth, scDepthAt(pixel + 2 * ivec2(i & 1, i >> 1) - 1));
  return depth;
}

vec3 scSceneColor(vec2 uv) {
  vec2 pixel = clamp(uv * scSceneSize, vec2(0.5), scSceneSize - 0.5);
  return scSampleLight(scOpaqueColor, pixel / vec2(textureSize(scOpaqueColor, 0))).rgb / scExposure;
}
#else
float scSceneDepth(vec2 uv) {
  return SC_FARTHEST_DEPTH;
}

vec3 scSceneColor(vec2 uv) {
  return vec3(0.0);
}
#endif
