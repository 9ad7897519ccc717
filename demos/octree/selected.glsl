// Flat facets that glow a little.
void surface(inout Surface s) {
  s.normal = normalize(cross(dFdx(s.position), dFdy(s.position)));
  s.emissive = 0.15 * s.color;
}
