// Shades of blue, in place of the crystal's own colour.
void surface(inout Surface s) {
  s.color = mix(vec3(0.04, 0.04, 0.36), vec3(0.14, 0.28, 0.85), s.color.g);
}
