// In red, metres along the view's axis, to compare with screenDepth.
void surface(inout Surface s) {
  s.color = vec3(1.0 / gl_FragCoord.w, 0.0, 0.0);
}
