// Particles as squares that face the eye. Each item of the list is an emission.
#include "../common/depth.glsl"
#include "fading-look.glsl"
#include "particle-state.glsl"

// As in emission.ts.
const float CELL_SIZE = 16.0;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

// Its velocity as seen in the plane that faces the eye, to the right and up. It is at most twice the true one.
vec2 motionOnScreen(vec3 position, vec3 worldVelocity) {
  vec3 velocity = scToViewSpace(worldVelocity);
  if (scOrthographic) return velocity.xy;
  vec3 sight = scUnit(scToViewSpace(position));
  return (sight.xy * velocity.z - velocity.xy * sight.z) / max(-sight.z, 0.5);
}

void main() {
  int number;
  ivec4 item = findItem(number);
  // The transform from the particles' space to eye-relative space. Cells are subtracted as integers, which keeps the floats small.
  mat3x4 basisAndShift = mat3x4(scTableFloats(scList, item.y), scTableFloats(scList, item.y + 1), scTableFloats(scList, item.y + 2));
  vec4 originCellAndScale = scTableFloats(scList, item.y + 3);
  vec4 shape = scTableFloats(scList, item.y + 4);
  float sizeVariation = shape.x;
  float spin = shape.y;
  float stretch = shape.z;
  float softness = shape.w;
  findParticle(item.z, number, intBitsToFloat(item.w), scTableFloats(scList, item.y + 5));

  float life = particleAge / particleLifetime;
  Look look = lookAt(item.y + 6, life);
  uint seed = ~particleSeed;
  float size = look.size * particleScale * originCellAndScale.w * (1.0 - sizeVariation * random(seed));
  vec3 cells = vec3(ivec3(particleCell) - ivec3(originCellAndScale.xyz));
  vec3 center = mat3(basisAndShift) * (CELL_SIZE * cells + particleOffset) + transpose(basisAndShift)[3];

  vec2 streak = stretch * motionOnScreen(center, mat3(basisAndShift) * particleVelocity);
  float angle = spin == 0.0 ? 0.0 : 2.0 * SC_PI * random(seed) + spin * particleAge * (2.0 * random(seed) - 1.0);
  vec2 up = length(streak) > 1e-6 ? normalize(streak) : vec2(-sin(angle), cos(angle));
  vec2 sides = vec2(size, size + length(streak));
  vec2 drawn = max(sides, thinnestAt(center));

  scCorner = CORNERS[gl_VertexID % 6];
  vec2 across = 0.5 * mat2(up.y, -up.x, up) * (scCorner * drawn);
  scPosition = center + across.x * scEyeRight + across.y * scEyeUp;
  // A particle fades as it nears the eye. Otherwise it would fill the view and then pop out.
  float clearance = scOrthographic ? 1.0 : clamp(-dot(center, scEyeBack) / max(size, 1e-6) - 0.25, 0.0, 1.0);
  scColor = vec4(look.color, look.opacity * clearance * (sides.x / drawn.x) * (sides.y / drawn.y));
  scSoftDepthAndCover = vec2(softness * size, look.cover);
  bool isSeen = life < 1.0 && scColor.a > 0.0;
  gl_Position = isSeen ? scViewProjection * vec4(scPosition, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
