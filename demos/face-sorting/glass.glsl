// Glass is denser and brighter where the eye grazes it.
void surface(inout Surface s) {
  float grazing = pow(1.0 - min(abs(dot(s.normal, s.viewDirection)), 1.0), 2.5);
  s.alpha = mix(s.alpha, 1.0, grazing);
  s.emissive = (s.color + 0.2) * grazing * 0.8;
}
