#include "brdf.glsl"
#include "lamps.glsl"
#include "occlusion.glsl"
#include "shadows.glsl"

// The environment blurred for each roughness, and for a matte surface. passes/environment-pass.ts makes them.
uniform samplerCube scRadiance;
uniform samplerCube scIrradiance;

ScShadingPoint scShadingPoint(Surface s) {
  ScShadingPoint p;
  p.normal = scUnit(s.normal);
  p.towardsEye = s.viewDirection;
  p.normalDotEye = clamp(abs(dot(p.normal, p.towardsEye)), 1e-4, 1.0);
  p.color = max(s.color, 0.0);
  p.metallic = clamp(s.metallic, 0.0, 1.0);
  p.specular = clamp(s.specular, 0.0, 1.0);
  p.roughness = clamp(s.roughness, 0.0, 1.0);
  p.alpha2 = scFilteredAlpha2(s.roughness, p.normal);
  return p;
}

vec3 scLightOfSurroundings(ScShadingPoint p) {
  vec3 radiance = scAmbient;
  vec3 irradiance = scAmbient;
  if (scEnvironmentIntensity > 0.0) {
    // A rough lobe leans from the mirror direction towards the normal (Lagarde 2014).
    float alpha = p.roughness * p.roughness;
    vec3 lobe = mix(reflect(-p.towardsEye, p.normal), p.normal, alpha * alpha);
    float level = 5.0 * p.roughness * (2.0 - p.roughness);
    radiance += scEnvironmentIntensity * textureLod(scRadiance, lobe, level).rgb;
    irradiance += scEnvironmentIntensity * textureLod(scIrradiance, p.normal, 0.0).rgb;
  }
  return scReflectSurroundings(p, radiance, irradiance);
}

vec3 scLight(Surface s, vec3 faceNormal) {
  ScShadingPoint p = scShadingPoint(s);
  bool receivesShadows = (scModes.z & SC_RECEIVES_SHADOWS) != 0;
  vec3 position = scExactPosition(gl_FragCoord.xy, scPosition, faceNormal) + (scCoveredPosition - scPosition);
  ScReceiver receiver = ScReceiver(position, faceNormal, scSmoothNormal(faceNormal), receivesShadows);

  float openness = s.occlusion;
  if (scHasOcclusion && scModes.x == SC_OPAQUE) openness = min(openness, scScreenOcclusion(faceNormal));
  vec3 light = openness * scLightOfSurroundings(p);
  for (int sun = 0; sun < scSunCount; sun++) {
    vec3 towardsSun = scSuns[3 * sun].xyz;
    if (dot(p.normal, towardsSun) <= 0.0) continue;
    light += scSuns[3 * sun + 1].rgb * scReflect(p, towardsSun) * scSunShadow(sun, receiver);
  }
  return light + scLightOfLamps(p, receiver);
}
