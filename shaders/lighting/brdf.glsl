// glTF 2.0's metal-roughness model (its Appendix B), with its extensions.
#include "../common/math.glsl"
#include "../mesh/roughness.glsl"

// The point that is being shaded.
vec3 scLitNormal;
vec3 scTowardsEye;
float scNormalDotEye;
vec3 scBaseColor;
float scMetallic;
float scSpecular;
float scRoughness;
// GGX's alpha, squared.
float scAlpha2;
// How far the mesh's own normal turns across a few pixels.
float scNormalSpread;
vec3 scNonMetalF0;
#ifdef SC_CLEARCOAT
// The coat's strength and roughness, its alpha squared, and the share of light that it lets through.
vec4 scCoat;
vec3 scCoatNormal;
#endif

#ifdef SC_TRANSMISSION
#include "../glass/glass.glsl"
#endif
#ifdef SC_SHEEN
#include "sheen.glsl"
#endif
#ifdef SC_IRIDESCENCE
#include "iridescence.glsl"
#endif
#ifdef SC_ANISOTROPY
#include "anisotropy.glsl"
#endif

vec3 scDiffuseColor() {
#ifdef SC_TRANSMISSION
  return (1.0 - scTransmission) * scBaseColor;
#else
  return scBaseColor;
#endif
}

// GGX's distribution term times its visibility term, and Schlick's Fresnel weight.
vec2 scSpecularLobe(vec3 normal, vec3 towardsEye, vec3 towardsLight, float alpha2) {
  float normalDotEye = clamp(abs(dot(normal, towardsEye)), 1e-4, 1.0);
  float normalDotLight = max(dot(normal, towardsLight), 0.0);
  vec3 halfway = scUnit(towardsLight + towardsEye);
  float normalDotHalf = max(dot(normal, halfway), 0.0);

  // The cross product keeps the precision that 1 - cos² loses near the peak.
  vec3 sine = cross(normal, halfway);
  float width = dot(sine, sine) + alpha2 * normalDotHalf * normalDotHalf;
  float distribution = alpha2 / (SC_PI * max(width * width, 1e-14));
  float eyeMasking = normalDotLight * sqrt(mix(normalDotEye * normalDotEye, 1.0, alpha2));
  float lightMasking = normalDotEye * sqrt(mix(normalDotLight * normalDotLight, 1.0, alpha2));
  float grazing = clamp(1.0 - dot(towardsEye, halfway), 0.0, 1.0);
  return vec2(distribution * 0.5 / (eyeMasking + lightMasking), grazing * grazing * grazing * grazing * grazing);
}

// The BRDF times the cosine: the light that goes to the eye for each lux from the unit direction towardsLight.
vec3 scReflect(vec3 towardsLight) {
  float normalDotLight = max(dot(scLitNormal, towardsLight), 0.0);
  vec2 lobeAndSchlick = scSpecularLobe(scLitNormal, scTowardsEye, towardsLight, scAlpha2);
#ifdef SC_ANISOTROPY
  lobeAndSchlick.x = scAnisotropicLobe(towardsLight);
#endif
  // Against the light, a curved surface has a bright rim where it faces both the light and the eye. A rim that is
  // thinner than a pixel would break up into specks, and is faded.
  float rimWidth = min((normalDotLight + scNormalDotEye) / scNormalSpread, 1.0);
  float lobe = lobeAndSchlick.x * rimWidth * rimWidth;
  float schlick = lobeAndSchlick.y;
  vec3 fresnel = scSpecular * mix(scNonMetalF0, vec3(1.0), schlick);
  vec3 metalFresnel = mix(scBaseColor, vec3(1.0), schlick);
#ifdef SC_IRIDESCENCE
  fresnel = mix(fresnel, scFilmOnNonMetal, scIridescence);
  metalFresnel = mix(metalFresnel, scFilmOnMetal, scIridescence);
#endif
  vec3 nonMetal = (1.0 - scLargest(fresnel)) * scDiffuseColor() / SC_PI + fresnel * lobe;
  vec3 light = mix(nonMetal, metalFresnel * lobe, scMetallic) * normalDotLight;
#ifdef SC_SHEEN
  light = scAddSheen(light, towardsLight, min(normalDotLight, 1.0));
#endif
#ifdef SC_CLEARCOAT
  float coatCosine = normalDotLight > 0.0 ? max(dot(scCoatNormal, towardsLight), 0.0) : 0.0;
  float coatLobe = scSpecularLobe(scCoatNormal, scTowardsEye, towardsLight, scCoat.z).x * coatCosine;
  light = mix(vec3(coatLobe), light, scCoat.w);
#endif
  return light;
}

// The split-sum factors of reflectance at 0° and at 90°. The matrices are least-squares fits to the integral of
// the lobe above, within 0.03 except at grazing angles, and exact for a mirror.
vec2 scSplitSum(float r, float cosine) {
  const mat3 LOST = mat3(2.3111, -5.7424, 2.5174, -5.1136, 17.6447, -9.1322, 2.9827, -10.9733, 6.1939);
  const mat3 FRESNEL = mat3(0.0037, 0.0784, -1.4011, -0.0002, -0.1012, 0.3247, -0.0348, 0.4666, 0.4166);
  float lost = dot(vec3(1.0, cosine, cosine * cosine), LOST * vec3(1.0, r, r * r)) * r * r;
  float grazing2 = (1.0 - cosine) * (1.0 - cosine);
  float schlick = grazing2 * grazing2 * (1.0 - cosine);
  float gloss = 1.0 / (1.0 + 12.0 * r * r);
  vec3 byRoughness = vec3(1.0 - gloss, r * r, gloss * (1.0 - gloss));
  float fresnel = clamp(schlick + dot(vec3(1.0, grazing2, schlick), FRESNEL * byRoughness), 0.0, 1.0);
  return (1.0 - clamp(lost, 0.0, 1.0)) * vec2(1.0 - fresnel, fresnel);
}

// The share of an even surrounding light that a non-metal's surface reflects.
vec3 scNonMetalAlbedo(vec2 split) {
  vec3 albedo = scSpecular * (scNonMetalF0 * split.x + split.y);
#ifdef SC_IRIDESCENCE
  albedo = mix(albedo, scFilmOnNonMetal * (split.x + split.y), scIridescence);
#endif
  return albedo;
}

// Ambient and image-based lighting. The energy that single scattering loses is added back as diffuse light
// (Fdez-Agüera 2019), so any white surface passes the furnace test.
vec3 scReflectSurroundings(vec3 radiance, vec3 irradiance) {
  vec2 split = scSplitSum(scRoughness, scNormalDotEye);
  float lost = max(1.0 - split.x - split.y, 0.0);
  vec3 nonMetalOnce = scNonMetalAlbedo(split);
  vec3 metalOnce = scBaseColor * split.x + split.y;
#ifdef SC_IRIDESCENCE
  metalOnce = mix(metalOnce, scFilmOnMetal * (split.x + split.y), scIridescence);
#endif
  vec3 meanFresnel = scBaseColor + (1.0 - scBaseColor) / 21.0;
  vec3 metalAgain = lost * metalOnce * meanFresnel / max(1.0 - lost * meanFresnel, 1e-3);
  vec3 specular = mix(nonMetalOnce, metalOnce, scMetallic);
  vec3 diffuse = mix(scDiffuseColor() * (1.0 - scLargest(nonMetalOnce)), metalAgain, scMetallic);
  return specular * radiance + diffuse * irradiance;
}

#ifdef SC_TRANSMISSION
// The share of the light from behind that passes on to the eye.
vec3 scTransmittance() {
  float share = scTransmission * (1.0 - scMetallic);
  share *= 1.0 - scLargest(scNonMetalAlbedo(scSplitSum(scRoughness, scNormalDotEye)));
#ifdef SC_SHEEN
  share *= scUnderSheen(scNormalDotEye);
#endif
#ifdef SC_CLEARCOAT
  share *= scCoat.w;
#endif
  return share * scGlassTint;
}

// As scReflect, for a light behind the surface. The BTDF is the specular lobe of the light's mirror image.
vec3 scTransmit(vec3 towardsLight) {
  float alpha2 = max(scAlpha2 * scScattering() * scScattering(), pow(SC_LEAST_ROUGHNESS, 4.0));
  vec3 mirrored = reflect(towardsLight, scLitNormal);
  return scTransmittance() * scSpecularLobe(scLitNormal, scTowardsEye, mirrored, alpha2).x * dot(scLitNormal, mirrored);
}
#endif
