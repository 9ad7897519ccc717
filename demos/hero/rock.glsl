// Flat shading.
void surface(inout Surface s) {
  s.normal = normalize(cross(dFdx(s.position), dFdy(s.position)));
}
