// Advances a particle by any length of time, or spawns one. Transform feedback records the result.
#include "../common/math.glsl"
#include "random.glsl"

// In the order of SHAPES in particle-options.ts.
const float SPHERE = 0.0;
const float BOX = 1.0;

layout(location = 0) in vec4 oldCellAndScale;
layout(location = 1) in vec4 oldOffsetAndAge;
layout(location = 2) in vec4 oldVelocityAndLifetime;

uniform vec3 scGravity;
uniform float scDrag;
// Seconds since the last step, or since the emission.
uniform float scElapsed;
uniform bool scIsBirth;
uniform int scFirstSeed;
// Laid out in emission.ts.
uniform vec3 scEmission[16];

out vec4 cellAndScale;
out vec4 offsetAndAge;
out vec4 velocityAndLifetime;

// A uniformly random direction in the spherical cap about +Z where z is `lowest` or more.
vec3 randomDirection(float lowest, inout uint seed) {
  float z = mix(1.0, lowest, random(seed));
  float turn = 2.0 * SC_PI * random(seed);
  return vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(turn), sin(turn)), z);
}

vec3 randomPlace(float shape, vec3 size, mat3 aim, inout uint seed) {
  if (shape == SPHERE) return 0.5 * size * randomDirection(-1.0, seed) * pow(max(random(seed), 1e-9), 1.0 / 3.0);
  if (shape == BOX) return size * (vec3(random(seed), random(seed), random(seed)) - 0.5);
  float turn = 2.0 * SC_PI * random(seed);
  return aim * vec3(cos(turn), sin(turn), 0.0) * (0.5 * size.x * sqrt(random(seed)));
}

// Spawns a particle, and returns its age at the end of the emission. It starts where the emitter was at its birth.
float giveBirth() {
  mat3 lastBasis = mat3(scEmission[0], scEmission[1], scEmission[2]);
  mat3 firstBasis = mat3(scEmission[3], scEmission[4], scEmission[5]);
  vec3 cell = scEmission[6];
  vec3 lastOffset = scEmission[7];
  vec3 travel = scEmission[8];
  vec3 inherited = scEmission[9];
  vec3 direction = scEmission[10];
  vec3 shapeSize = scEmission[11];
  vec3 speedsAndSpread = scEmission[12];
  vec3 lifetimesAndShape = scEmission[13];
  vec3 timing = scEmission[14];
  float scale = scEmission[15].x;

  uint seed = uint(scFirstSeed + gl_VertexID);
  float age = max(timing.x - timing.y * float(gl_VertexID), 0.0);
  float back = min(age * timing.z, 1.0);
  mat3 basis = lastBasis + (firstBasis - lastBasis) * back;
  vec3 side = scUnit(cross(direction, abs(direction.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
  mat3 aim = mat3(side, cross(direction, side), direction);
  vec3 place = basis * randomPlace(lifetimesAndShape.z, shapeSize, aim, seed);
  vec3 heading = scUnit(basis * (aim * randomDirection(speedsAndSpread.z, seed)));
  float speed = scale * mix(speedsAndSpread.x, speedsAndSpread.y, random(seed));

  cellAndScale = vec4(cell, scale);
  offsetAndAge = vec4(lastOffset - back * travel + place, 0.0);
  velocityAndLifetime = vec4(speed * heading + inherited, mix(lifetimesAndShape.x, lifetimesAndShape.y, random(seed)));
  return age;
}

// The exact solution of v' = gravity - drag v, so that one long step gives what many short ones do.
void advance(float time) {
  float x = scDrag * time;
  // The factor of gravity times time^2, which is 1/2 without drag. A Taylor series avoids cancellation for small x.
  float share = x < 0.2 ? 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0)) : (x - 1.0 + exp(-x)) / (x * x);
  float coasting = time * (x < 0.2 ? 1.0 - x * share : (1.0 - exp(-x)) / x);
  offsetAndAge += vec4(velocityAndLifetime.xyz * coasting + scGravity * (share * time * time), time);
  velocityAndLifetime.xyz += (scGravity - scDrag * velocityAndLifetime.xyz) * coasting;
}

void main() {
  cellAndScale = oldCellAndScale;
  offsetAndAge = oldOffsetAndAge;
  velocityAndLifetime = oldVelocityAndLifetime;
  float headStart = 0.0;
  if (scIsBirth) headStart = giveBirth();
  advance(headStart + scElapsed);
  gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
  gl_PointSize = 1.0;
}
