uniform vec3 backdrop;

// 1 on a line a pixel wide at every whole number.
float lines(float value) {
  return 1.0 - min(abs(fract(value + 0.5) - 0.5) / fwidth(value), 1.0);
}

void surface(inout Surface s) {
  vec2 place = s.objectPosition.xz;
  float radius = length(place);
  float grid = max(lines(4.0 * place.x), lines(4.0 * place.y));
  float presence = exp(-0.3 * radius * radius);

  s.color = backdrop * presence * (1.1 + 0.7 * grid);
  s.specular *= presence;
  // Towards its rim the floor gives off the colour of the wall behind it, so that it has no edge.
  s.emissive = (1.0 - presence) * backdrop * (0.45 + 0.55 * exp(-5.0 * abs(s.viewDirection.y)));
}
