// Image-based lighting, from the cubes that features/environment/environment.ts prefilters.
#ifndef SC_NO_ENVIRONMENT

layout(std140) uniform ScEnvironmentBlock {
  // The intensity, which is 0 where there is no environment, and the cosine and sine of its rotation.
  vec4 scEnvironment;
};

// The prefiltered specular cube, with a mip level for each roughness, and the diffuse irradiance cube.
uniform samplerCube scRadiance;
uniform samplerCube scIrradiance;

vec3 scEnvironmentRadiance(vec3 normal, vec3 towardsEye, float roughness) {
  if (scEnvironment.x <= 0.0) return vec3(0.0);
  // A rough lobe leans from the mirror direction towards the normal (Lagarde 2014).
  float alpha = roughness * roughness;
  vec3 lobe = mix(reflect(-towardsEye, normal), normal, alpha * alpha);
  return scEnvironment.x * textureLod(scRadiance, scUnturned(lobe, scEnvironment.yz), 5.0 * roughness * (2.0 - roughness)).rgb;
}

vec3 scEnvironmentIrradiance(vec3 normal) {
  if (scEnvironment.x <= 0.0) return vec3(0.0);
  return scEnvironment.x * textureLod(scIrradiance, scUnturned(normal, scEnvironment.yz), 0.0).rgb;
}
#endif
