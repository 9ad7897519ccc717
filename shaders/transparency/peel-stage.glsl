// Finds the next layer of blended meshes. What is clear does not use one up.
#include "../mesh/fragment-common.glsl"
#include "layers.glsl"
#include "../mesh/user-surface.glsl"

void main() {
  bool isBehind = scIsBehindNearerLayer();
  gl_FragDepth = scOwnNearness();
  vec4 baseTexel = scBaseTexel();
  Surface s = scReadSurface(baseTexel, scFaceNormal());
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif
#ifdef SC_CUTOUT
  s.alpha *= scCoverage(s.alpha, baseTexel.a);
#endif
  if (!isBehind || s.alpha < 0.004) discard;
}
