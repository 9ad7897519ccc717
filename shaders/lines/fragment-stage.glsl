// The stroke is all that lies within its half width of a segment. Where two segments meet, the bisector of their
// angle shares out the pixels, so that none is blended twice.
#define SC_VARYING in
#include "varyings.glsl"

// Keeps the bisector off the centres of pixels, where two segments might round differently.
const float NUDGE = 0.01;

vec3 scPosition;

#include "../transparency/unlit-output.glsl"

// How far along a segment the pixel is, where its ends are 0 and 1.
float shareAlong(vec2 from, vec2 to) {
  return dot(gl_FragCoord.xy - from, to - from) / max(dot(to - from, to - from), 1e-20);
}

float distanceTo(vec2 from, vec2 to) {
  return distance(gl_FragCoord.xy, mix(from, to, clamp(shareAlong(from, to), 0.0, 1.0)));
}

bool isPastJoint(vec2 before, vec2 joint, vec2 after) {
  vec2 onwards = directionOf(joint - before) + directionOf(after - joint);
  return dot(gl_FragCoord.xy - joint, onwards) > NUDGE * length(onwards) + 1e-6;
}

// Turns a share on screen into one in the world.
float inPerspective(float share) {
  float weighted = clamp(share, 0.0, 1.0) * scStroke.w;
  return weighted / (weighted + 1.0 - clamp(share, 0.0, 1.0));
}

// The length of dash from the line's start up to a distance.
float dashUpTo(float along) {
  float period = scStroke.x + scStroke.y;
  return floor(along / period) * scStroke.x + min(along - period * floor(along / period), scStroke.x);
}

// The share of the pixel's length that is dash.
float dashCoverage(float share) {
  float halfPixel = 0.5 / max(distance(scEnds.xy, scEnds.zw), 0.5);
  float middle = clamp(share, halfPixel, 1.0 - halfPixel);
  float start = mod(scStart.w, scStroke.x + scStroke.y);
  vec2 along = start + (scEnd.w - scStart.w) * vec2(inPerspective(middle - halfPixel), inPerspective(middle + halfPixel));
  along.y = max(along.y, along.x * 1.000001 + 1e-9);
  return clamp((dashUpTo(along.y) - dashUpTo(along.x)) / (along.y - along.x), 0.0, 1.0);
}

void main() {
  float share = shareAlong(scEnds.xy, scEnds.zw);
  float away = distanceTo(scEnds.xy, scEnds.zw);
  float coverage = max(min(scStroke.z, away + 0.5) - max(-scStroke.z, away - 0.5), 0.0);
  // A neighbour takes a pixel only if it covers that too. A short one may not.
  bool isPrevious = !isPastJoint(scNeighbours.xy, scEnds.xy, scEnds.zw) && distanceTo(scNeighbours.xy, scEnds.xy) <= away + 2.0 * NUDGE;
  bool isNext = isPastJoint(scEnds.xy, scEnds.zw, scNeighbours.zw) && distanceTo(scEnds.zw, scNeighbours.zw) <= away + 2.0 * NUDGE;
  if (((scFlags & HAS_PREVIOUS) != 0 && isPrevious) || ((scFlags & HAS_NEXT) != 0 && isNext)) coverage = 0.0;
  if (scStroke.y > 0.0) coverage *= dashCoverage(share);

  float inWorld = inPerspective(share);
  scPosition = mix(scStart.xyz, scEnd.xyz, inWorld);
  vec4 color = mix(scStartColor, scEndColor, inWorld);
  scOutput(vec4(color.rgb, 1.0) * clamp(color.a, 0.0, 1.0) * coverage, (scFlags & FOGGED) != 0);
}
