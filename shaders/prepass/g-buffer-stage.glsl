// The G-buffer prepass: depth, normal, roughness and reflectance.
#include "../mesh/fragment-common.glsl"
#include "../mesh/roughness.glsl"
#ifdef SC_CLEARCOAT
#include "../lighting/clearcoat.glsl"
#endif

// The normal from 0 to 1, and the roughness.
layout(location = 0) out vec4 scOutSurface;
// Reflectance at normal incidence (F0), and at grazing angles (F90).
layout(location = 1) out vec4 scOutReflectance;

#include "../mesh/user-surface.glsl"

// Zero maps to exactly 128, so that an axis-aligned normal stays exact in an 8-bit target.
vec3 scStored(vec3 normal) {
  return (128.0 + 127.0 * normal) / 255.0;
}

void main() {
  vec4 baseTexel = scBaseTexel();
  Surface s = scReadSurface(baseTexel, scFaceNormal());
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif

  vec3 normal = scUnit(s.normal);
  float metallic = clamp(s.metallic, 0.0, 1.0);
  scOutSurface = vec4(scStored(normal), sqrt(sqrt(scFilteredAlpha2(s.roughness, normal))));
  scOutReflectance = mix(s.specular * vec4(scNonMetalReflectance(), 1.0), vec4(s.color, 1.0), metallic);
#ifdef SC_CLEARCOAT
  // The G-buffer holds one layer. The coat is stored if its highlight is the brighter: if its alpha squared
  // is less than its strength times the base's.
  scTowardsEye = normal;
  scAddCoat(scSmoothNormal(scFaceNormal()));
  if (scCoat.z < scCoat.x * pow(scOutSurface.w, 4.0)) {
    scOutSurface = vec4(scStored(scCoatNormal), sqrt(sqrt(scCoat.z)));
    scOutReflectance = scCoat.x * vec4(0.04, 0.04, 0.04, 1.0);
  }
#endif
#ifdef SC_CUTOUT
  if (scCoverage(s.alpha, baseTexel.a) < 0.5) discard;
#endif
}
