// The air beyond the planet's edge, on a shell 1.12 times its size.
uniform vec3 towardsSun;

void surface(inout Surface s) {
  float altitude = 1.12 * length(cross(s.normal, s.viewDirection)) - 1.0;
  float density = exp(altitude > 0.0 ? -45.0 * altitude : 70.0 * altitude);
  s.color = vec3(0.15, 0.45, 1.0) * density * max(dot(s.normal, towardsSun) + 0.35, 0.04);
}
