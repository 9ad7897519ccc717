// How much of a pixel a cut-out covers.
//
// A distant fence's mipmaps average wire and hole into a middling alpha, which a plain alpha test turns into
// all or nothing. So a second map holds the mean of 4a(1 - a). With the mean alpha, that gives the variance
// of alpha under the pixel: high for wire and hole, zero for an even haze. The higher it is, the softer the
// test.

#ifdef SC_MAP
uniform sampler2DArray scSoftnessMap;
#endif

float scCoverage(float alpha, float mapAlpha) {
  float cutoff = scEmissiveCutoff.a;
  float slope = max(abs(dFdx(alpha)), abs(dFdy(alpha)));
  bool smoothEdges = scCoverageSteps > 1.0 && slope > 1e-4;
  float coverage = smoothEdges ? clamp((alpha - cutoff) / slope + 0.5, 0.0, 1.0) : step(cutoff, alpha);
#ifdef SC_MAP
  vec2 texels = scUvInSlot(scUvs, SC_MAP) * vec2(textureSize(scMap, 0).xy);
  float texelsPerPixel = max(length(dFdx(texels)), length(dFdy(texels)));
  float widest = 4.0 * mapAlpha * (1.0 - mapAlpha);
  // The allowance covers the rounding of both maps to bytes.
  float variance = widest - scSampleMap(scSoftnessMap, SC_SOFTNESS_MAP).r - 0.012;
  float spread = sqrt(clamp(variance / max(widest - 0.012, 1e-4), 0.0, 1.0));
  float mapCutoff = cutoff * mapAlpha / max(alpha, 1e-5);
  float blurred = clamp((mapAlpha - mapCutoff * (1.0 - spread)) / max(spread, 1e-4), 0.0, 1.0);
  float minified = clamp(2.0 * texelsPerPixel - 1.0, 0.0, 1.0);
  coverage = mix(coverage, mapCutoff > 1.0 ? 0.0 : blurred, minified * min(10.0 * spread, 1.0));
#endif
  return coverage;
}

// Dithers coverage to a whole number of samples, so that its mean over an area is kept.
float scDitherCoverage(float coverage) {
  return min(floor(coverage * scCoverageSteps + scPixelNoise(gl_FragCoord.xy)) / scCoverageSteps, 1.0);
}
