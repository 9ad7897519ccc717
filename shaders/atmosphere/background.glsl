// The sky from its table, which is `screen`, with the sun's disc and the stars.
#include "../screen/pixel.glsl"
#include "sky-table.glsl"

uniform vec3 sunLight;

const float SUN_RADIUS = 0.0075;
// The true disc is hundreds of times brighter, which bloom would spread over the whole view.
const float SUN_RADIANCE = 30.0;
const float STAR_CELLS = 90.0;

// A star in some of the cells of a cube. `spread` is the angle that a pixel spans.
vec3 starLight(vec3 direction, float spread) {
  vec3 onCube = direction / scLargest(abs(direction)) * (STAR_CELLS + 0.5);
  uvec3 bits = uvec3(ivec3(floor(onCube)) + 128);
  bits = (bits.x | bits.y << 8 | bits.z << 16) * uvec3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
  bits = (bits ^ bits.yzx >> 15) * 0x2c1b3c6du;
  vec3 random = vec3(bits >> 8) / 16777216.0;
  float width = max(0.6 * spread, 4e-4);
  float away = distance(direction, normalize(floor(onCube) + 0.3 + 0.4 * fract(64.0 * random))) / width;
  return mix(vec3(1.0, 0.8, 0.6), vec3(0.7, 0.85, 1.0), random.y) * pow(random.x, 60.0) * exp(-away * away) * 6e-9 / (width * width);
}

vec4 pixel(vec2 uv) {
  float spread;
  vec3 direction = scSkyDirection(uv, spread);
  float horizon = horizonAngle();
  float below = atan(length(direction.xz), direction.y) - horizon;
  float row = sign(below) * sqrt(min(below / (below < 0.0 ? topAngle() - horizon : SC_PI - horizon), 1.0));
  float around = acos(clamp(dot(scUnit(vec3(direction.xz, 0.0)).xy, sunBearing()), -1.0, 1.0));
  vec4 sky = screen(vec2(sqrt(around / SC_PI), 0.5 + 0.5 * row));

  float disc = clamp((SUN_RADIUS - distance(direction, towardsSun)) / spread + 0.5, 0.0, 1.0);
  vec3 beyond = sky.a * starLight(direction, spread);
  if (disc > 0.0 && below < 0.0) beyond += disc * SUN_RADIANCE * sunlightAt(altitude, direction.y);
  return vec4(scFinite(sky.rgb + sunLight * beyond), 1.0);
}
