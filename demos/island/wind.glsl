// Gusts roll over the island, and bend everything the same way, the more the higher it is.
void vertex(inout Vertex v) {
  vec3 place = v.worldPosition;
  float gust = 0.6 + sin(1.1 * frame.time - 0.09 * place.x - 0.05 * place.z) + 0.3 * sin(3.1 * frame.time + 0.8 * (place.x + place.y));
  v.worldOffset.xz += vec2(0.9, 0.4) * gust * v.position.y * (0.012 + 0.1 / (1.0 + 5.0 * v.position.y) + 0.002 * v.position.y);
}
