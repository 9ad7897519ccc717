// Gathers a material's numbers and maps into a Surface.
#include "extras.glsl"
#include "../hooks/map-functions"

struct Surface {
  vec3 color;
  float alpha;
  vec3 emissive;
  vec3 normal;
  float roughness;
  float metallic;
  float specular;
  float occlusion;
  vec2 uv;
  vec4 custom;
  vec3 objectPosition;
  vec3 position;
  vec3 viewDirection;
  vec2 uv2;
};

// What users read as `s.worldPosition`, `s.screenUv` and `s.depth`: see shader/user-code.ts.
vec3 scWorldPosition;
vec2 scScreenUv;
float scOwnDepth;

// The shading normal in full precision, and as a Surface holds it.
vec3 scMappedNormal;
vec3 scReadNormal;

#ifdef SC_MAP
uniform sampler2DArray scMap;
#endif
#ifdef SC_NORMAL_MAP
uniform sampler2DArray scNormalMap;
#endif
#ifdef SC_SPECULAR_COLOR_MAP
uniform sampler2DArray scSpecularColorMap;
#endif
#ifdef SC_SPECULAR_MAP
uniform sampler2DArray scSpecularMap;
#endif
#ifdef SC_METAL_ROUGHNESS_MAP
uniform sampler2DArray scMetalRoughnessMap;
#endif
#ifdef SC_OCCLUSION_MAP
uniform sampler2DArray scOcclusionMap;
#endif
#ifdef SC_EMISSIVE_MAP
uniform sampler2DArray scEmissiveMap;
#endif

vec4 scBaseTexel() {
#ifdef SC_MAP
  vec4 texel = scSampleMap(scMap, SC_MAP);
#if defined(SC_STRAIGHT_MAP)
  bool premultiplied = false;
#elif defined(SC_CUTOUT)
  bool premultiplied = true;
#else
  bool premultiplied = scModes.x != SC_OPAQUE;
#endif
  // Where alpha counts, the map is filtered premultiplied, so that hidden colours never bleed into a fringe.
  return premultiplied ? vec4(texel.rgb / max(texel.a, 1e-5), texel.a) : texel;
#else
  return vec4(1.0);
#endif
}

// The normal of the triangle itself, towards the eye. Rows run downwards, hence the order.
vec3 scFaceNormal() {
  return scUnit(cross(dFdy(scPosition), dFdx(scPosition)));
}

// The interpolated normal of the side that is seen, before any map.
vec3 scSmoothNormal(vec3 faceNormal) {
  // The face's normal counts only where the mesh's is zero.
  return scUnit((gl_FrontFacing ? 1.0 : -1.0) * scNormal + 1e-9 * faceNormal);
}

vec3 scShadingNormal(vec3 faceNormal) {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 smoothNormal = side * scSmoothNormal(faceNormal);
  vec3 normal = smoothNormal;
#ifdef SC_NORMAL_MAP
  normal = scApplyNormalMap(normal, scNormalMap, SC_NORMAL_MAP, scRelief.x);
#endif
#ifdef SC_BUMP_MAP
  normal = scApplyBumpMap(normal, smoothNormal);
#endif
  return side * normal;
}

// A non-metal's reflectance at normal incidence (F0).
vec3 scNonMetalReflectance() {
  vec3 reflectance = vec3(0.04);
#ifdef SC_SPECULAR_COLOR
  reflectance *= scExtra(0).rgb;
#endif
#ifdef SC_SPECULAR_COLOR_MAP
  reflectance *= scSampleMap(scSpecularColorMap, SC_SPECULAR_COLOR_MAP).rgb;
#endif
  return min(reflectance, 1.0);
}

Surface scReadSurface(vec4 baseTexel, vec3 faceNormal) {
  Surface s;
  vec4 color = SC_AT_CENTROID(scColor) * baseTexel;
  s.color = color.rgb;
#ifdef SC_IGNORES_ALPHA
  s.alpha = step(scEmissiveCutoff.a, color.a);
#else
  s.alpha = color.a;
#endif
  s.emissive = scEmissiveCutoff.rgb;
  s.normal = scMappedNormal = scShadingNormal(faceNormal);
  s.uv = SC_AT_CENTROID(scCoveredUvs.xy);
  s.uv2 = SC_AT_CENTROID(scCoveredUvs.zw);
  s.position = SC_AT_CENTROID(scCoveredPosition);
  s.viewDirection = scOrthographic ? scEyeBack : scUnit(-s.position);
  s.occlusion = 1.0;
#ifdef SC_SURFACE
  s.custom = SC_AT_CENTROID(scCustom);
  s.objectPosition = SC_AT_CENTROID(scObjectPosition);
  scWorldPosition = s.position + scEyeInWorld;
  scScreenUv = gl_FragCoord.xy / view.size;
  scOwnDepth = -dot(s.position, scEyeBack);
#else
  s.custom = vec4(0.0);
  s.objectPosition = vec3(0.0);
#endif
#ifdef SC_LIT
  s.metallic = scShading.x;
  s.roughness = scShading.y;
  s.specular = scShading.z;
#else
  s.metallic = 0.0;
  s.roughness = 1.0;
  s.specular = 0.0;
#endif
#ifdef SC_METAL_ROUGHNESS_MAP
  vec4 metalRoughness = scSampleMap(scMetalRoughnessMap, SC_METAL_ROUGHNESS_MAP);
  s.roughness *= metalRoughness.g;
  s.metallic *= metalRoughness.b;
#endif
#ifdef SC_SPECULAR_MAP
  s.specular *= scSampleMap(scSpecularMap, SC_SPECULAR_MAP).SC_SPECULAR_CHANNEL;
#endif
#ifdef SC_OCCLUSION_MAP
  s.occlusion = mix(1.0, scSampleMap(scOcclusionMap, SC_OCCLUSION_MAP).r, scShading.w);
#endif
#ifdef SC_EMISSIVE_MAP
  s.emissive *= scSampleMap(scEmissiveMap, SC_EMISSIVE_MAP).rgb;
#endif
#include "../hooks/read-surface"
  scReadNormal = s.normal;
  return s;
}
