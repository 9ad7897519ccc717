// One particle for each instance, as a square that faces the eye.
#include "../common/depth.glsl"
#include "fading-look.glsl"
#include "random.glsl"

// As in emission.ts.
const float CELL_SIZE = 16.0;

layout(location = 0) in vec4 cellAndScale;
layout(location = 1) in vec4 offsetAndAge;
layout(location = 2) in vec4 velocityAndLifetime;

// The transform from the particles' space to eye-relative space. Cells are subtracted as integers, which
// keeps the floats small.
uniform ivec3 scOriginCell;
uniform mat3 scBasis;
uniform vec3 scShift;
uniform float scScale;
uniform int scFirstSeed;
uniform float scSizeVariation;
uniform float scSpin;
uniform float scStretch;
uniform float scSoftness;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

// Its velocity as seen in the plane that faces the eye, to the right and up. It is at most twice the true one.
vec2 motionOnScreen(vec3 position) {
  vec3 velocity = scToViewSpace(scBasis * velocityAndLifetime.xyz);
  if (scOrthographic) return velocity.xy;
  vec3 sight = scUnit(scToViewSpace(position));
  return (sight.xy * velocity.z - velocity.xy * sight.z) / max(-sight.z, 0.5);
}

void main() {
  float age = offsetAndAge.w;
  float life = age / velocityAndLifetime.w;
  Look look = lookAt(life);
  uint seed = ~uint(scFirstSeed + gl_InstanceID);
  float size = look.size * cellAndScale.w * scScale * (1.0 - scSizeVariation * random(seed));
  vec3 center = scBasis * (CELL_SIZE * vec3(ivec3(cellAndScale.xyz) - scOriginCell) + offsetAndAge.xyz) + scShift;

  vec2 streak = scStretch * motionOnScreen(center);
  float angle = scSpin == 0.0 ? 0.0 : 2.0 * SC_PI * random(seed) + scSpin * age * (2.0 * random(seed) - 1.0);
  vec2 up = length(streak) > 1e-6 ? normalize(streak) : vec2(-sin(angle), cos(angle));
  vec2 sides = vec2(size, size + length(streak));
  vec2 drawn = max(sides, thinnestAt(center));

  scCorner = CORNERS[gl_VertexID];
  vec2 across = 0.5 * mat2(up.y, -up.x, up) * (scCorner * drawn);
  scPosition = center + across.x * scEyeRight + across.y * scEyeUp;
  // A particle fades as it nears the eye. Otherwise it would fill the view and then pop out.
  float clearance = scOrthographic ? 1.0 : clamp(-dot(center, scEyeBack) / max(size, 1e-6) - 0.25, 0.0, 1.0);
  scColor = vec4(look.color, look.opacity * clearance * (sides.x / drawn.x) * (sides.y / drawn.y));
  scSoftDepth = scSoftness * size;
  bool isSeen = life < 1.0 && scColor.a > 0.0;
  gl_Position = isSeen ? scViewProjection * vec4(scPosition, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
