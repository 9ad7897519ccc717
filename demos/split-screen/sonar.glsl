// Green night sight, with rings that run outwards through the depth of the scene.
vec4 pixel(vec2 uv) {
  float light = dot(screen(uv).rgb, vec3(0.5, 0.4, 0.1));
  float depth = min(screenDepth(uv), 2000.0);
  float ring = pow(fract(1.2 * log(depth) - 0.6 * frame.time), 10.0);
  float glow = (light * light + 0.5 * ring) * (0.25 + 0.9 * exp(-depth / 150.0));
  glow *= 1.0 - 1.3 * dot(uv - 0.5, uv - 0.5);
  return vec4(vec3(0.0, 0.05, 0.06) + vec3(glow * glow, 1.3 * glow, 0.75 * glow), 1.0);
}
