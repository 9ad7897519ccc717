// The G-buffer prepass: depth, normal, roughness and reflectance.
#include "../mesh/fragment-common.glsl"
#include "../mesh/roughness.glsl"
#ifdef SC_CLEARCOAT
#include "../lighting/clearcoat.glsl"
#endif

// The normal from 0 to 1, and the roughness.
layout(location = 0) out vec4 scOutSurface;
// Reflectance head on, and at grazing angles.
layout(location = 1) out vec4 scOutReflectance;

#include "../mesh/user-surface.glsl"

// Zero falls on a whole byte, so that level ground stays level in an 8-bit target.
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
  // There is room for one layer, and the coat makes the highlight wherever it is the smoother by more than it is thin.
  ScShadingPoint p;
  p.towardsEye = normal;
  scAddCoat(p, scSmoothNormal(scFaceNormal()));
  if (p.coat.z < p.coat.x * pow(scOutSurface.w, 4.0)) {
    scOutSurface = vec4(scStored(p.coatNormal), sqrt(sqrt(p.coat.z)));
    scOutReflectance = p.coat.x * vec4(0.04, 0.04, 0.04, 1.0);
  }
#endif
#ifdef SC_CUTOUT
  if (scCoverage(s.alpha, baseTexel.a) < 0.5) discard;
#endif
}
