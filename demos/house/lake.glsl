// Ripples, which flatten in the distance before they can shimmer.
void surface(inout Surface s) {
  vec2 place = s.worldPosition.xz;
  vec2 slope = vec2(0.0);
  for (int wave = 0; wave < 6; wave++) {
    float turn = 2.4 * float(wave);
    vec2 way = vec2(cos(turn), sin(turn));
    slope += way * cos(dot(place, way) * (0.9 + 0.7 * float(wave)) + frame.time * (0.6 + 0.2 * float(wave)));
  }
  s.normal = normalize(vec3(0.012 * slope / (1.0 + 0.02 * length(place)), 1.0).xzy);
}
