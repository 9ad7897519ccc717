// KHR_materials_iridescence: a thin film's interference, in the Fourier form of Belcour and Barla (2017).

#ifdef SC_IRIDESCENCE_MAP
uniform sampler2DArray scIridescenceMap;
#endif
#ifdef SC_IRIDESCENCE_THICKNESS_MAP
uniform sampler2DArray scIridescenceThicknessMap;
#endif

float scIridescence;
// The film's reflectance towards the eye, over each kind of base.
vec3 scFilmOnNonMetal;
vec3 scFilmOnMetal;

// The eye's response to light that is delayed by `path` nanometres. Its spectra are four Gaussians: X, Y, Z and more X.
vec3 scInterference(float path, vec3 shift) {
  const vec4 AREAS = vec4(0.84659, 1.00022, 1.00112, 0.15387);
  const vec4 MEANS = vec4(1.681e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
  const vec4 VARIANCES = vec4(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
  const mat3 XYZ_TO_RGB = mat3(3.24045, -0.96927, 0.05564, -1.53714, 1.87601, -0.20403, -0.49853, 0.04156, 1.05723);
  float phase = 2.0 * SC_PI * path;
  vec4 waves = AREAS * cos(MEANS * phase + shift.xyzx) * exp(-VARIANCES * phase * phase);
  return XYZ_TO_RGB * vec3(waves.x + waves.w, waves.yz);
}

vec3 scInterfaceReflectance(vec3 inner, float outer, float cosine) {
  vec3 amplitude = (inner - outer) / (inner + outer);
  return mix(amplitude * amplitude, vec3(1.0), pow(max(1.0 - cosine, 1e-6), 5.0));
}

vec3 scFilmReflectance(vec3 baseF0, float ior, float thickness) {
  float cosineInFilm = sqrt(max(1.0 - (1.0 - scNormalDotEye * scNormalDotEye) / (ior * ior), 0.0));
  vec3 root = sqrt(clamp(baseF0, 0.0, 0.9999));
  vec3 baseIor = (1.0 + root) / (1.0 - root);
  vec3 top = scInterfaceReflectance(vec3(ior), 1.0, scNormalDotEye);
  vec3 bottom = scInterfaceReflectance(baseIor, ior, cosineInFilm);
  vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
  vec3 fromBelow = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);

  float path = 2.0 * ior * thickness * cosineInFilm;
  vec3 shift = SC_PI * (1.0 + vec3(lessThan(baseIor, vec3(ior))));
  vec3 waves = sqrt(roundTrip) * scInterference(path, shift) + roundTrip * scInterference(2.0 * path, 2.0 * shift);
  return clamp(top + fromBelow + 2.0 * (fromBelow + top - 1.0) * waves, 0.0, 1.0);
}

void scReadIridescence() {
  // Strength, index of refraction, and the least and most thickness.
  vec4 numbers = scExtra(SC_FILM_TEXEL);
  float thickness = numbers.w;
#ifdef SC_IRIDESCENCE_MAP
  numbers.x *= scSampleMap(scIridescenceMap, SC_IRIDESCENCE_MAP).r;
#endif
#ifdef SC_IRIDESCENCE_THICKNESS_MAP
  thickness = mix(numbers.z, numbers.w, scSampleMap(scIridescenceThicknessMap, SC_IRIDESCENCE_THICKNESS_MAP).g);
#endif
  scIridescence = thickness > 0.0 ? numbers.x : 0.0;
  scFilmOnNonMetal = scFilmReflectance(scSpecular * scNonMetalF0, numbers.y, thickness);
  scFilmOnMetal = scFilmReflectance(scBaseColor, numbers.y, thickness);
}
