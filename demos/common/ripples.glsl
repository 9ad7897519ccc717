// Ripples, which flatten in the distance before they can shimmer.

// In metres, for the longest.
uniform float wavelength;
uniform float steepness;

void surface(inout Surface s) {
  vec2 place = s.worldPosition.xz * 7.0 / wavelength;
  vec2 slope = vec2(0.0);
  for (int wave = 0; wave < 6; wave++) {
    float turn = 2.4 * float(wave);
    vec2 way = vec2(cos(turn), sin(turn));
    slope += way * cos(dot(place, way) * (0.9 + 0.7 * float(wave)) + frame.time * (0.6 + 0.2 * float(wave)));
  }
  s.normal = normalize(vec3(steepness * slope / (1.0 + 0.15 * s.depth / wavelength), 1.0).xzy);
}
