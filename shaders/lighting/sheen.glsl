// KHR_materials_sheen: the "Charlie" lobe of Conty and Kulla (2017), over a base that is scaled by what it leaves.

#ifdef SC_SHEEN_COLOR_MAP
uniform sampler2DArray scSheenColorMap;
#endif
#ifdef SC_SHEEN_ROUGHNESS_MAP
uniform sampler2DArray scSheenRoughnessMap;
#endif

vec3 scSheenColor;
float scSheenRoughness;

void scReadSheen() {
  vec4 numbers = scExtra(SC_SHEEN_TEXEL);
#ifdef SC_SHEEN_COLOR_MAP
  numbers.rgb *= scSampleMap(scSheenColorMap, SC_SHEEN_COLOR_MAP).rgb;
#endif
#ifdef SC_SHEEN_ROUGHNESS_MAP
  numbers.a *= scSampleMap(scSheenRoughnessMap, SC_SHEEN_ROUGHNESS_MAP).a;
#endif
  scSheenColor = min(numbers.rgb, 1.0);
  // A smoother lobe is a rim under a pixel wide, and reflects more than it receives.
  scSheenRoughness = max(numbers.a, 0.1);
}

// The lobe's integral. The matrix is a least-squares fit to its logarithm, within 0.05.
float scSheenAlbedo(float cosine) {
  const mat4 FIT = mat4(
    -1.2662, 0.9575, -1.5639, 4.2455, 0.9638, -0.6861, -0.195, -1.6237,
    0.5055, -1.7346, 1.7078, -3.2447, -0.0459, 0.2529, -0.4314, 0.3586);
  float r = scSheenRoughness;
  vec4 byRoughness = FIT * vec4(1.0, r, 1.0 / r, 1.0 / (r * r));
  return exp(min(dot(vec4(1.0, sqrt(cosine), cosine, cosine * cosine), byRoughness), 0.0));
}

// The share of light that passes the sheen, at this cosine to the normal.
float scUnderSheen(float cosine) {
  return 1.0 - scLargest(scSheenColor) * scSheenAlbedo(cosine);
}

// Smith's lambda, by the paper's fit.
float scSheenMasking(float cosine, float alpha) {
  float smoothness = (1.0 - alpha) * (1.0 - alpha);
  vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.9776), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
  vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
  vec2 exponents = fit.x / (1.0 + fit.y * pow(x, fit.zz)) + fit.w * x + mix(-4.32054, -4.85967, smoothness);
  return exp(cosine < 0.5 ? exponents.x : 2.0 * exponents.y - exponents.x);
}

// Lays the sheen over the light that the base reflects from one direction.
vec3 scAddSheen(vec3 base, vec3 towardsLight, float normalDotLight) {
  float alpha = scSheenRoughness * scSheenRoughness;
  float sine = length(cross(scLitNormal, scUnit(towardsLight + scTowardsEye)));
  float distribution = (2.0 + 1.0 / alpha) * pow(clamp(sine, 1e-6, 1.0), 1.0 / alpha) / (2.0 * SC_PI);
  float masking = 1.0 + scSheenMasking(scNormalDotEye, alpha) + scSheenMasking(normalDotLight, alpha);
  // The fit does not quite reach zero at the terminator, which would show as an edge.
  float lobe = distribution * min(20.0 * normalDotLight, 1.0) / (4.0 * masking * max(scNormalDotEye, 0.05));
  return scSheenColor * lobe + base * min(scUnderSheen(scNormalDotEye), scUnderSheen(normalDotLight));
}
