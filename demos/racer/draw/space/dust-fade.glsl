void surface(inout Surface s) {
  s.alpha *= s.custom.x;
}
