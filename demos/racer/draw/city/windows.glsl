uniform sampler2D rooms;

// For a tower that is scaled but not turned. `custom` holds its scale, and a number of its own.
void surface(inout Surface s) {
  vec3 place = s.objectPosition * s.custom.xyz;
  float across = place.x * s.normal.z - place.z * s.normal.x;
  vec3 windows = texture(rooms, vec2(across, place.y) / vec2(76.0, 128.0) + floor(s.custom.w * vec2(32.0, 256.0)) / 32.0).rgb;
  vec3 wall = vec3(0.006, 0.008, 0.022) * (1.2 + 0.7 * s.normal.z + 0.4 * s.normal.x);
  vec3 streetGlow = vec3(0.1, 0.02, 0.09) * exp(-0.025 * place.y);
  s.color = wall + streetGlow + s.color * windows * step(s.normal.y, 0.3);
}
