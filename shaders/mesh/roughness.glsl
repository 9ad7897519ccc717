// Below this, the highlight of a point source is narrower than any pixel.
const float SC_LEAST_ROUGHNESS = 0.045;

// Specular antialiasing: a normal that varies within the pixel widens the highlight, which would otherwise
// sparkle (Tokuyoshi 2019).
float scFilteredAlpha2(float roughness, vec3 normal) {
  float alpha = pow(clamp(roughness, SC_LEAST_ROUGHNESS, 1.0), 2.0);
  vec3 normalX = dFdx(normal);
  vec3 normalY = dFdy(normal);
  float variance = 0.16 * (dot(normalX, normalX) + dot(normalY, normalY));
  return min(alpha * alpha + min(variance, 0.18), 1.0);
}
