// The hue of the light that passes glass. How much passes is in the shadow map.
#include "../mesh/fragment-common.glsl"
#include "glass.glsl"

out vec4 scHue;

#include "../mesh/user-surface.glsl"

void main() {
  Surface s = scReadSurface(scBaseTexel(), scFaceNormal());
#ifdef SC_SURFACE
  scLoadUniforms(scModes.w);
  surface(s);
#endif
  scReadGlass(max(s.color, 0.0));
  float passes = scTransmission * (1.0 - clamp(s.metallic, 0.0, 1.0));
  vec3 light = mix(vec3(1.0), passes * scGlassTint, clamp(s.alpha, 0.0, 1.0)) + 1e-6;
  scHue = vec4(light / scLargest(light), 1.0);
}
