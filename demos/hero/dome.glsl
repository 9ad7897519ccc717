#include "noise.glsl"
#include "sky.glsl"

void surface(inout Surface s) {
  vec3 direction = -s.viewDirection;
  float wisps = smoothstep(0.4, 0.85, fractal(direction * vec3(3, 6, 3), 4));
  float sun = smoothstep(0.9997, 0.9999, dot(direction, towardsSun));
  s.color = skyGlow(direction) * (1.0 + wisps * vec3(1.1, 0.6, 0.9)) + 20.0 * sun;
}
