uniform vec3 towardsSun;

// The glow of space in a direction: night above and below, and dust in the plane of the rings.
vec3 skyGlow(vec3 direction) {
  float sunward = 0.5 + 0.5 * dot(direction, towardsSun);
  float dust = exp(-5.0 * abs(direction.y));
  vec3 night = mix(vec3(0.016, 0.022, 0.055), vec3(0.03, 0.04, 0.11), sunward);
  vec3 glow = mix(vec3(0.03, 0.1, 0.2), vec3(0.75, 0.24, 0.12), sunward * sunward * sunward);
  return night + dust * glow + vec3(1.0, 0.55, 0.25) * pow(sunward, 60.0);
}
