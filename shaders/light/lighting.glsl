#include "brdf.glsl"

ScShadingPoint scShadingPoint(Surface s) {
  ScShadingPoint p;
  p.normal = scUnit(s.normal);
  p.towardsEye = s.viewDirection;
  p.normalDotEye = clamp(abs(dot(p.normal, p.towardsEye)), 1e-4, 1.0);
  p.color = max(s.color, 0.0);
  p.metallic = clamp(s.metallic, 0.0, 1.0);
  p.specular = clamp(s.specular, 0.0, 1.0);
  p.roughness = clamp(s.roughness, 0.0, 1.0);
  float alpha = max(p.roughness, SC_LEAST_ROUGHNESS) * max(p.roughness, SC_LEAST_ROUGHNESS);
  // A normal that turns within the pixel widens the highlight instead of making it sparkle (Tokuyoshi 2019).
  vec3 normalX = dFdx(p.normal);
  vec3 normalY = dFdy(p.normal);
  float variance = 0.16 * (dot(normalX, normalX) + dot(normalY, normalY));
  p.alpha2 = min(alpha * alpha + min(variance, 0.18), 1.0);
  return p;
}

vec3 scLight(Surface s) {
  ScShadingPoint p = scShadingPoint(s);
  vec3 light = s.occlusion * scReflectSurroundings(p, scAmbient, scAmbient);
  for (int sun = 0; sun < scSunCount; sun++) {
    light += scSunColors[sun].rgb * scReflect(p, scTowardsSuns[sun].xyz);
  }
  return light;
}
