uniform vec3 centre;
uniform vec3 streak;

// uv.x tells a streak's ends apart. Motes fade before they come round again.
void vertex(inout Vertex v) {
  vec3 place = fract(v.position - centre) - 0.5;
  v.custom.x = (1.0 - smoothstep(0.2, 0.5, length(place))) * (1.0 - v.uv.x);
  v.position = place + v.uv.x * streak;
}
