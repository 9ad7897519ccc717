// The numbers of KHR_materials_transmission, _ior, _volume and _dispersion.

#ifdef SC_TRANSMISSION_MAP
uniform sampler2DArray scTransmissionMap;
#endif
#ifdef SC_THICKNESS_MAP
uniform sampler2DArray scThicknessMap;
#endif

float scTransmission;
float scIor;
// In metres.
float scThickness;
// The colour that white light has after the surface and the volume.
vec3 scGlassTint;

void scReadGlass(vec3 baseColor) {
  vec3 numbers = scExtra(SC_GLASS_TEXEL).xyz;
  scTransmission = numbers.x;
  scIor = numbers.y;
  scGlassTint = baseColor;
#ifdef SC_TRANSMISSION_MAP
  scTransmission *= scSampleMap(scTransmissionMap, SC_TRANSMISSION_MAP).r;
#endif
#ifdef SC_VOLUME
  scThickness = numbers.z * scMeanScale;
#ifdef SC_THICKNESS_MAP
  scThickness *= scSampleMap(scThicknessMap, SC_THICKNESS_MAP).g;
#endif
  scGlassTint *= exp(-scExtra(SC_ABSORPTION_TEXEL).rgb * scThickness);
#endif
}

// A rough surface scatters nothing at an index of 1, and fully from 1.5.
float scScattering() {
  return clamp(2.0 * scIor - 2.0, 0.0, 1.0);
}
