uniform float speed;

// A streak's two ends start at one point, and uv.y tells them apart.
void vertex(inout Vertex v) {
  v.position.y = mod(v.position.y - speed * frame.time, 12.0);
  v.position += v.uv.y * vec3(0.07, 0.5, -0.15);
}
