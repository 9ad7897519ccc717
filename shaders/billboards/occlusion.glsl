// A screen-space shadow: a ray from the ground to the lamp, tested against the nearest front and back faces.
#include "../common/depth.glsl"

uniform sampler2D scBackDepth;

// How many of the march's first steps would span the height of the view. Later ones are longer.
const float STEPS_PER_HEIGHT = 30.0;
// The angle by which a shadow's edge spreads to each side, in radians.
const float PENUMBRA = 0.03;
// Each thing is taken to be deeper by this share of its depth, for the parts that it hides.
const float DEPTH_SLACK = 0.05;

// The ray that is being marched.
vec3 rayFrom;
vec3 rayLamp;
vec3 rayUp;
// Whatever is within this radius of the lamp's upright is its own support, and is ignored.
float rayClearance;
// On screen: the unit direction from this pixel, and the length in pixels.
vec2 rayHeading;
float rayPixels;
// What changes linearly on screen, at both ends. That is 1 / depth, or depth itself if orthographic.
vec2 rayEnds;

float linearOnScreen(float depth) {
  return scOrthographic ? depth : 1.0 / depth;
}

float depthAlong(float along) {
  return linearOnScreen(mix(rayEnds.x, rayEnds.y, min(along / rayPixels, 1.0)));
}

// The depths of the front and the back of what is seen `along` pixels from the start. Zeros if it can block nothing.
vec2 solidAlong(float along) {
  vec2 pixel = floor(gl_FragCoord.xy + along * rayHeading) + 0.5;
  vec3 front = scViewPositionAt(ivec2(pixel));
  bool isGround = dot(front - rayFrom, rayUp) < scPixelSize(-front.z);
  if (isGround || -front.z >= SC_FARTHEST_DEPTH || length(cross(front - rayLamp, rayUp)) <= rayClearance) return vec2(0.0);

  float stored = texelFetch(scBackDepth, clamp(ivec2(pixel), ivec2(0), ivec2(view.size) - 1), 0).r;
  vec3 back = scViewPosition(pixel, scLinearDepth(pixel, stored));
  // A sheet has no back of its own. One that is under the ground, or far behind, is another thing's.
  bool isOwnBack = stored > 0.0 && back.z < front.z && back.z > 2.0 * front.z && dot(back - rayFrom, rayUp) > 0.0;
  return -vec2(front.z, isOwnBack ? back.z : front.z);
}

// Whether the ray enters what is seen `along` pixels from its start. It may do so between two steps, so this goes to where
// the ray is as deep as that thing, and looks again.
bool entersSolid(float along) {
  for (int i = 0; i < 3; i++) {
    vec2 solid = solidAlong(along);
    if (solid.x == 0.0) break;
    vec2 depths = vec2(depthAlong(along - 1.5), depthAlong(along + 1.5));
    if (max(depths.x, depths.y) >= solid.x && min(depths.x, depths.y) <= solid.y * (1.0 + DEPTH_SLACK)) return true;
    float share = (linearOnScreen(clamp(depths.x, solid.x, solid.y)) - rayEnds.x) / (rayEnds.y - rayEnds.x);
    if (!(share > -0.01 && share < 1.0)) break;
    // The lowest pixel or two of a wall count as ground.
    along = max(share * rayPixels, 3.0);
  }
  return false;
}

// Each of 4 x 4 pixels aims at its own point of a disc about the lamp, and has its own steps. add.glsl averages them.
bool isBlocked(vec3 from, vec3 lamp, vec3 up, float clearance) {
  float turn = scBayer(ivec2(gl_FragCoord.xy));
  float radius = min(PENUMBRA * distance(lamp, from), 0.5 * dot(lamp - from, up));
  vec3 way = lamp - from + radius * sqrt(turn) * vec3(cos(38.4 * turn), sin(38.4 * turn), 0.0);
  vec3 end = from + way * (scOrthographic || lamp.z < 0.05 * from.z ? 1.0 : -0.95 * from.z / way.z);
  vec2 path = scPixelOf(end) - gl_FragCoord.xy;
  float pixels = max(length(path), 1e-3);
  rayFrom = from;
  rayLamp = lamp;
  rayUp = up;
  rayClearance = clearance;
  rayHeading = path / pixels;
  rayPixels = pixels;
  rayEnds = vec2(linearOnScreen(-from.z), linearOnScreen(-end.z));

  vec2 room = mix(gl_FragCoord.xy, view.size - gl_FragCoord.xy, step(0.0, path)) / max(abs(rayHeading), 1e-6);
  float last = min(pixels, min(room.x, room.y));
  float stride = max(view.size.y / STEPS_PER_HEIGHT, 4.0);
  for (float along = stride * fract(7.0 * turn); along < last; along += max(stride, 0.15 * along)) {
    if (entersSolid(along)) return true;
  }
  return false;
}
