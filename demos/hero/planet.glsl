#include "noise.glsl"
#include "sky.glsl"

void surface(inout Surface s) {
  vec3 p = normalize(s.objectPosition);
  float latitude = p.y + 0.05 * fractal(p * vec3(6, 16, 6), 3);
  float band = fractal(vec3(0.5, 19.0 * latitude + 3.0, 0.5), 3);
  s.color = mix(vec3(0.015, 0.05, 0.22), vec3(0.04, 0.25, 0.45), smoothstep(0.3, 0.52, band));
  s.color = mix(s.color, vec3(0.45, 0.62, 0.68), smoothstep(0.52, 0.72, band));
  // Its air takes on the glow of the sky behind it.
  s.color *= 0.6;
  s.emissive = 0.4 * skyGlow(-s.viewDirection);

  float rim = 1.0 - clamp(dot(s.normal, s.viewDirection), 0.0, 1.0);
  s.emissive += vec3(0.25, 0.7, 1.0) * pow(rim, 4.0) * max(dot(s.normal, towardsSun) + 0.6, 0.15);
}
