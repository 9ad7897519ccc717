// The depth pass, for when something also reads what the surfaces are like.
#include "fragment-common.glsl"
#include "../light/brdf.glsl"

// The normal from 0 to 1, and the roughness.
layout(location = 0) out vec4 scOutSurface;
// Reflectance head on, and at grazing angles.
layout(location = 1) out vec4 scOutReflectance;

#include "user-surface.glsl"

void main() {
  vec4 baseTexel = scBaseTexel();
  Surface s = scReadSurface(baseTexel, scFaceNormal());
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif

  vec3 normal = scUnit(s.normal);
  float metallic = clamp(s.metallic, 0.0, 1.0);
  scOutSurface = vec4(0.5 + 0.5 * normal, sqrt(sqrt(scFilteredAlpha2(s.roughness, normal))));
  scOutReflectance = mix(s.specular * vec4(scNonMetalReflectance(), 1.0), vec4(s.color, 1.0), metallic);
#ifdef SC_CUTOUT
  if (scCoverage(s.alpha, baseTexel.a) < 0.5) discard;
#endif
}
