#include "terrain.glsl"
#include "noise.glsl"

// Fed every frame from the settings panel.
uniform float seaLevel;
uniform float cloudCover;
uniform vec3 towardsSun;

const vec3 SHALLOWS = vec3(0.02, 0.42, 0.5);
const vec3 DEPTHS = vec3(0.004, 0.04, 0.2);
const vec3 AIR = vec3(0.15, 0.45, 1.0);

void surface(inout Surface s) {
  vec3 p = normalize(s.objectPosition);
  float height = elevation(p) - seaLevel;
  float land = smoothstep(0.0, 0.004, height);
  float day = dot(s.normal, towardsSun);
  float rim = 1.0 - dot(s.normal, s.viewDirection);

  vec3 sea = mix(DEPTHS, SHALLOWS, exp(-28.0 * abs(height)));
  s.color = mix(sea, ground(p, height), land);
  s.roughness = mix(0.42, 0.9, land);
  s.normal = slope(s, p, height + seaLevel, 0.25 * land);

  // Cities light the coasts at night.
  float city = land * exp(-25.0 * abs(height));
  city *= smoothstep(0.62, 0.85, noise(110.0 * p));
  city *= smoothstep(-0.1, 0.15, -day);
  s.emissive = city * vec3(3.0, 1.4, 0.4);

  float cloud = clouds(p, cloudCover, frame.time);
  s.color = mix(s.color, vec3(1.0), cloud);
  s.roughness = mix(s.roughness, 1.0, cloud);
  s.emissive *= 1.0 - cloud;
  s.emissive += AIR * rim * rim * rim * max(day + 0.4, 0.05);
}
