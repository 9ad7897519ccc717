// Puts what the rays have found in the place of the surroundings' reflection, which the scene already has.
#include "../screen/pixel.glsl"
#include "../common/fog.glsl"
#include "../lighting/brdf.glsl"
#include "../hooks/surroundings"

uniform sampler2D traced;
// Half-size, or one white texel.
uniform sampler2D scOcclusion;

// The mean of the 4 x 4 rays around a pixel, as far as they start on its surface. A mirror needs only its own.
vec4 gather(ivec2 pixel, vec3 position, vec4 surface) {
  vec4 own = texelFetch(traced, pixel, 0);
  float blur = smoothstep(0.06, 0.16, surface.w);
  if (blur == 0.0) return own;
  vec3 normal = scToViewSpace(surface.xyz);
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int i = SC_UNKNOWN_ZERO; i < 16; i++) {
    ivec2 other = clamp(pixel + ivec2(i & 3, i >> 2) - 1, ivec2(0), ivec2(scSceneSize) - 1);
    float weight = step(0.3, scSameSurface(position, normal, scViewPositionAt(other))) * step(0.8, dot(scSurfaceAt(other).xyz, surface.xyz));
    sum += weight * texelFetch(traced, other, 0);
    total += weight;
  }
  return mix(own, sum / max(total, 1.0), blur);
}

vec4 pixel(vec2 uv) {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 reflectance = texelFetch(scReflectance, pixel, 0);
  vec4 surface = scSurfaceAt(pixel);
  if (reflectance.a == 0.0 || surface.w > 0.6) return vec4(0.0);
  vec3 inView = scViewPositionAt(pixel);
  vec4 found = gather(pixel, inView, surface) * (1.0 - smoothstep(0.45, 0.6, surface.w));
  if (found.a == 0.0) return vec4(0.0);

  vec3 position = mat3(scEyeRight, scEyeUp, scEyeBack) * inView;
  vec3 normal = surface.xyz;
  float roughness = surface.w;
  scTowardsEye = scOrthographic ? scEyeBack : normalize(-position);
  vec3 light = scAmbient;
#include "../hooks/radiance"
#ifdef SC_PROBES
  scReadProbes(position, normal, normal, scTowardsEye, roughness);
  light = scRadianceFromProbes(light, roughness);
#endif
  light *= texelFetch(scOcclusion, min(pixel / 2, textureSize(scOcclusion, 0) - 1), 0).r;
  vec2 split = scSplitSum(roughness, clamp(abs(dot(normal, scTowardsEye)), 1e-4, 1.0));
  vec3 share = (reflectance.rgb * split.x + reflectance.a * split.y) * scFogAt(position).a;

  // Blending cannot subtract on every device. So the pixel is dimmed as much as any channel needs, and the others get theirs back.
  vec3 shown = scFinite(screen(uv).rgb);
  vec3 change = share * found.rgb - min(found.a * share * scExposure * light, shown);
  float dimming = clamp(scLargest(-change / max(shown, 1e-6)), 0.0, 1.0);
  return vec4(scFinite(change + dimming * shown), dimming);
}
