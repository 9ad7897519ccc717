uniform vec3 middle;
uniform vec3 travel;

const vec3 BOX = vec3(70.0, 36.0, 70.0);
const vec3 FALL = vec3(2.0, -16.0, 0.0);

// Drops stay in the world, and come round again within a box that follows the ship. uv.y tells a streak's ends apart.
void vertex(inout Vertex v) {
  v.position = mod(v.position * BOX + FALL * frame.time - middle, BOX) - 0.5 * BOX;
  v.position += v.uv.y * (0.022 * travel - 0.05 * FALL);
}
