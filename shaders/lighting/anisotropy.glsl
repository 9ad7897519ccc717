// KHR_materials_anisotropy: GGX that is rougher along one direction of the surface.
#include "../mesh/tangent-frame.glsl"

#ifdef SC_ANISOTROPY_MAP
uniform sampler2DArray scAnisotropyMap;
#endif

float scAnisotropy;
// The rougher direction, the one across it, and the normal.
mat3 scGrain;

void scReadAnisotropy() {
  // Strength, and the cosine and sine of the rotation.
  vec3 numbers = scExtra(SC_ANISOTROPY_TEXEL).xyz;
  vec2 direction = numbers.yz;
  scAnisotropy = numbers.x;
#ifdef SC_ANISOTROPY_MAP
  vec3 texel = scSampleMap(scAnisotropyMap, SC_ANISOTROPY_MAP).rgb;
  direction = mat2(direction, -direction.y, direction.x) * (2.0 * texel.rg - 1.0);
  scAnisotropy *= texel.b;
#endif
  vec3 front = gl_FrontFacing ? scLitNormal : -scLitNormal;
  vec3 across = scUnit(cross(scLitNormal, scTangents(front, scUvs.xy) * direction));
  // With neither tangents nor UVs there is no direction.
  if (dot(across, across) < 0.5) {
    scAnisotropy = 0.0;
    across = scUnit(cross(scLitNormal, abs(scLitNormal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  }
  scGrain = mat3(cross(across, scLitNormal), across, scLitNormal);
}

// The distribution term times the visibility term.
float scAnisotropicLobe(vec3 towardsLight) {
  float alpha = sqrt(scAlpha2);
  vec3 alphas = vec3(mix(alpha, 1.0, scAnisotropy * scAnisotropy), alpha, 1.0);
  vec3 eye = vec3((scTowardsEye * scGrain).xy, scNormalDotEye);
  vec3 light = towardsLight * scGrain;
  vec3 stretched = scUnit(towardsLight + scTowardsEye) * scGrain / alphas;
  float width = max(dot(stretched, stretched), 1e-6);
  float masking = max(light.z, 0.0) * length(alphas * eye) + eye.z * length(alphas * light);
  return 0.5 / (SC_PI * alphas.x * alphas.y * width * width * masking);
}

// The environment is read with a normal that is bent towards the eye along the grain (McAuley 2015).
vec3 scBentNormal() {
  vec3 bent = cross(cross(scGrain[1], scTowardsEye), scGrain[1]);
  float unbent = pow(max(1.0 - scAnisotropy * (1.0 - scRoughness), 1e-6), 4.0);
  return scUnit(mix(bent, scLitNormal, unbent));
}
