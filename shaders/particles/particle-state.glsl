// Works a particle out from its emission and its number, so that nothing is stored or stepped for each particle.
#include "../common/math.glsl"
#include "../common/table.glsl"
#include "random.glsl"

// In the order of SHAPES in particle-options.ts.
const float SPHERE = 0.0;
const float BOX = 1.0;

// Laid out in emission.ts.
uniform isampler2D scEmissions;

// The particle's position is a cell and an offset from there.
vec3 particleCell;
vec3 particleOffset;
vec3 particleVelocity;
float particleScale;
float particleAge;
float particleLifetime;
uint particleSeed;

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

// The exact solution of v' = gravity - drag v.
void advance(vec4 gravityAndDrag, float time) {
  float x = gravityAndDrag.w * time;
  // The factor of gravity times time^2, which is 1/2 without drag. A Taylor series avoids cancellation for small x.
  float share = x < 0.2 ? 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0)) : (x - 1.0 + exp(-x)) / (x * x);
  float coasting = time * (x < 0.2 ? 1.0 - x * share : (1.0 - exp(-x)) / x);
  particleOffset += particleVelocity * coasting + gravityAndDrag.xyz * (share * time * time);
  particleVelocity += (gravityAndDrag.xyz - gravityAndDrag.w * particleVelocity) * coasting;
}

// The particle as it is at the end of its emission. It starts where the emitter was at its birth.
void giveBirth(int emission, int number) {
  mat3x4 lastBasisAndCell = mat3x4(scTableFloats(scEmissions, emission), scTableFloats(scEmissions, emission + 1), scTableFloats(scEmissions, emission + 2));
  mat3x4 firstBasisAndOffset = mat3x4(scTableFloats(scEmissions, emission + 3), scTableFloats(scEmissions, emission + 4), scTableFloats(scEmissions, emission + 5));
  vec4 travelAndScale = scTableFloats(scEmissions, emission + 6);
  vec4 inheritedAndSpread = scTableFloats(scEmissions, emission + 7);
  vec4 directionAndShape = scTableFloats(scEmissions, emission + 8);
  vec3 shapeSize = scTableFloats(scEmissions, emission + 9).xyz;
  vec4 speedsAndLifetimes = scTableFloats(scEmissions, emission + 10);
  ivec4 timingAndSeed = scTableInts(scEmissions, emission + 11);

  uint seed = particleSeed = uint(timingAndSeed.w + number);
  vec3 timing = intBitsToFloat(timingAndSeed.xyz);
  particleAge = max(timing.x - timing.y * float(number), 0.0);
  float back = min(particleAge * timing.z, 1.0);
  mat3 basis = mat3(lastBasisAndCell + (firstBasisAndOffset - lastBasisAndCell) * back);
  vec3 direction = directionAndShape.xyz;
  vec3 side = scUnit(cross(direction, abs(direction.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
  mat3 aim = mat3(side, cross(direction, side), direction);
  vec3 place = basis * randomPlace(directionAndShape.w, shapeSize, aim, seed);
  vec3 heading = scUnit(basis * (aim * randomDirection(inheritedAndSpread.w, seed)));

  particleCell = transpose(lastBasisAndCell)[3];
  particleScale = travelAndScale.w;
  particleOffset = transpose(firstBasisAndOffset)[3] - back * travelAndScale.xyz + place;
  particleVelocity = particleScale * mix(speedsAndLifetimes.x, speedsAndLifetimes.y, random(seed)) * heading + inheritedAndSpread.xyz;
  particleLifetime = mix(speedsAndLifetimes.z, speedsAndLifetimes.w, random(seed));
  advance(scTableFloats(scEmissions, emission + 12), particleAge);
}

// `elapsed` is the time since the emission, and `forces` are those that have acted since they last changed.
void findParticle(int emission, int number, float elapsed, vec4 forces) {
  giveBirth(emission, number);
  vec4 foldedPlace = scTableFloats(scEmissions, emission + 13);
  vec4 foldedVelocity = scTableFloats(scEmissions, emission + 14);
  particleOffset += foldedPlace.xyz + foldedPlace.w * particleVelocity;
  particleVelocity = foldedVelocity.xyz + foldedVelocity.w * particleVelocity;
  advance(forces, elapsed - scTableFloats(scEmissions, emission + 9).w);
  particleAge += elapsed;
}
