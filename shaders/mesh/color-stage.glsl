#define SC_COLOR_STAGE
#include "fragment-common.glsl"
#include "blend.glsl"
#ifdef SC_LIT
#include "../lighting/lighting.glsl"
#endif
#ifdef SC_TRANSMISSION
#include "../glass/refraction.glsl"
#endif
#ifdef SC_SLAB
#include "../transparency/layers.glsl"
#endif
#ifdef SC_DECAL
#include "../decals/projection.glsl"
#endif

out vec4 scFragment;

#include "user-surface.glsl"

void main() {
  // A blended convex mesh is drawn twice, back faces first. This branch is uniform across a triangle.
  if (scModes.y == (gl_FrontFacing ? SC_BACK_SIDE : SC_FRONT_SIDE)) {
    scFragment = vec4(0.0);
    return;
  }

#ifdef SC_SLAB
  bool isInSlab = scIsInSlab();
  if (!scHoldsInQuad(isInSlab)) discard;
#endif

#ifdef SC_DECAL
  vec3 faceNormal;
  float decalCoverage = scProjectDecal(faceNormal);
#else
  vec3 faceNormal = scFaceNormal();
#endif
#ifdef SC_LIT
  scPlaceShadedPoint(faceNormal);
#endif
  vec4 baseTexel = scBaseTexel();
  Surface s = scReadSurface(baseTexel, faceNormal);
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif

#ifdef SC_DECAL
  bool opaque = false;
#else
  bool opaque = scModes.x == SC_OPAQUE;
#endif
  float alpha = opaque ? 1.0 : clamp(s.alpha, 0.0, 1.0);
  vec3 color = s.color;
#ifdef SC_LIT
  // Lines and points that have no normals are not lit.
  vec3 lit = scLight(s, faceNormal);
  if (scBatch.z != 0) color = lit;
#endif
#ifdef SC_SHADOW_CATCHER
  vec3 left = scUnshaded();
  float shade = scLargest(1.0 - left);
  color = s.color;
#ifdef SC_TINTED_SHADOWS
  // Blending darkens all channels alike, so what a tinted shadow lets through is added back.
  color += scPageColor.rgb * (left - 1.0 + shade) / max(shade, 1e-4);
#endif
  alpha *= max(shade, 0.0);
#endif
  scFragment = scBlend(color + s.emissive, alpha);
#ifdef SC_TRANSMISSION
  scFragment += alpha * scSeenThrough();
#endif

#ifdef SC_CUTOUT
  float coverage = scCoverage(s.alpha, baseTexel.a);
  if (opaque) coverage = scDitherCoverage(coverage);
  if (coverage <= 0.0) discard;
  // Alpha to coverage: an opaque cut-out's alpha becomes its share of the pixel's samples.
  if (opaque) scFragment.a = coverage;
#endif
#ifdef SC_DECAL
  if (decalCoverage <= 0.0) discard;
  scFragment *= decalCoverage;
#endif
#ifdef SC_SLAB
  if (!isInSlab) discard;
#endif
}
