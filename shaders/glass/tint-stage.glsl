// The hue of the light that passes glass. How much passes is in the shadow map.
// Alpha is how near the glass is to the light: 0 at the far end of its sphere, and 1 at the near end.
#include "../mesh/fragment-common.glsl"
#include "glass.glsl"

out vec4 scHue;

#include "../mesh/user-surface.glsl"

// The camera is that of features/glass/tinted-shadows.ts. A lamp's near plane lies halfway to the sphere.
float scNearnessInSphere() {
  float depth = -dot(scPosition, scEyeBack);
  if (scOrthographic) return 0.5 - 0.5 * depth / scLens.x;
  float sine = scLens.x * inversesqrt(1.0 + scLens.x * scLens.x);
  float toCenter = 2.0 * scLens.w / (1.0 - sine);
  return 0.5 + 0.5 * (toCenter - depth) / (toCenter * sine);
}

void main() {
  Surface s = scReadSurface(scBaseTexel(), scFaceNormal());
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif
  scReadGlass(max(s.color, 0.0));
  float passes = scTransmission * (1.0 - clamp(s.metallic, 0.0, 1.0));
  vec3 light = mix(vec3(1.0), passes * scGlassTint, clamp(s.alpha, 0.0, 1.0)) + 1e-6;
  scHue = vec4(light / scLargest(light), scNearnessInSphere());
}
