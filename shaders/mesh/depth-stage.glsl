// For shadow maps, the depth prepass, and the solid texels of blended meshes. It discards fragments where the material lets light through.
#include "../common/depth.glsl"
#include "fragment-common.glsl"

// A lamp may hang just above a huge triangle, whose interpolated depth is then too imprecise, so depth is
// computed per pixel.
void scWriteDepth(vec3 faceNormal) {
#ifdef SC_MOTION
  scWriteMotion();
#endif
#ifdef SC_LAMP_DEPTH
  // The map may be a tile of its layer.
  vec3 position = scExactPosition(mod(gl_FragCoord.xy, view.size), scPosition, faceNormal);
  float depth = -dot(position, scEyeBack);
  // A face that the lamp grazes, such as the ceiling that it hangs from, would shade the next wall through the PCF kernel.
  // So it is tilted away by the kernel's width. Back faces stay where they are, and keep the light in.
  float approach = abs(dot(position, faceNormal) / depth);
  float tilt = gl_FrontFacing ? 4.0 * scPixelSize(1.0) * (1.0 - smoothstep(0.12, 0.2, approach)) : 0.0;
  gl_FragDepth = depth > scLens.w ? scLens.w / depth * max(1.0 - tilt / max(approach, 1e-6), 0.0) : gl_FragCoord.z;
#endif
}

#ifdef SC_DEPTH_ONLY

void main() {
  scWriteDepth(scFaceNormal());
}

#else

#ifdef SC_TRANSMISSION
#include "../glass/glass.glsl"
#endif
#include "user-surface.glsl"

void main() {
  vec4 baseTexel = scBaseTexel();
  vec3 faceNormal = scFaceNormal();
  scWriteDepth(faceNormal);
  Surface s = scReadSurface(baseTexel, faceNormal);
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif

  // Only shadow maps have 16 coverage steps.
  bool isShadowMap = scCoverageSteps == 16.0;
  float coverage = scModes.x == SC_OPAQUE ? 1.0 : s.alpha;
  if (scModes.x == SC_MULTIPLY) coverage *= 1.0 - dot(s.color, vec3(1.0 / 3.0));
#ifdef SC_SHADOW_CATCHER
  coverage = 1.0;
#endif
#ifdef SC_READS_SCENE
  // How much it hides depends on what is behind it in a view, so it blocks nothing here.
  coverage = 0.0;
#endif
#ifdef SC_TRANSMISSION
  // Glass blocks what its brightest channel loses. glass/tinted-shadows.glsl colours the rest.
  scReadGlass(s.color);
  float passes = scTransmission * (1.0 - clamp(s.metallic, 0.0, 1.0));
  coverage *= 1.0 - 0.9 * passes * (isShadowMap ? min(scLargest(scGlassTint), 1.0) : 1.0);
#endif
#ifdef SC_CUTOUT
  coverage *= scCoverage(s.alpha, baseTexel.a);
#endif
  // Only shadow maps are dithered, since PCF averages the pattern. Elsewhere
  // it would be noise, and a material that blends writes only what is solid.
  float least = scModes.x == SC_OPAQUE ? 0.5 : 0.998;
  if (coverage < (isShadowMap ? scBayer(ivec2(gl_FragCoord.xy)) : least)) discard;
}

#endif
