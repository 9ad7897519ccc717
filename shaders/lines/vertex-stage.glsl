// A quad in screen space around each segment of a line. The fragment stage cuts the stroke out of it.
#define SC_VARYING out
#include "../common/depth.glsl"
#include "../transparency/quad-list.glsl"
#include "varyings.glsl"

// The stroke's smooth rim, and the samples of the pixels that it touches, reach this many pixels beyond its width.
const float RIM = 1.5;

uniform isampler2D scLinePoints;

mat3x4 transform;
int firstTexel;
int texelsPerPoint;
float radius;

vec4 pointAt(int index) {
  vec4 stored = scTableFloats(scLinePoints, firstTexel + texelsPerPoint * index);
  return vec4(vec4(stored.xyz, 1.0) * transform, stored.w);
}

vec4 colorAt(int index) {
  return texelsPerPoint == 1 ? vec4(1.0) : scTableFloats(scLinePoints, firstTexel + 2 * index + 1);
}

vec4 toClip(vec3 position) {
  return scViewProjection * vec4(position, 1.0);
}

vec2 toPixel(vec4 clip) {
  return (0.5 + 0.5 * clip.xy / clip.w) * scSceneSize;
}

// The shares of a segment between which it is beyond the near plane and close to the view (Liang and Barsky 1984).
vec2 visiblePart(vec3 from, vec3 to) {
  mat2x4 clips = mat2x4(toClip(from), toClip(to));
  vec2 reach = 1.0 + 2.0 * (radius + RIM) / scSceneSize;
  vec4 planes[5] = vec4[](vec4(0, 0, -1, 1), vec4(1, 0, 0, reach.x), vec4(-1, 0, 0, reach.x), vec4(0, 1, 0, reach.y), vec4(0, -1, 0, reach.y));
  vec2 part = vec2(0.0, 1.0);
  for (int i = 0; i < 5; i++) {
    vec2 inside = planes[i] * clips;
    if (max(inside.x, inside.y) < 0.0) return vec2(1.0, 0.0);
    if (inside.x < 0.0) part.x = max(part.x, inside.x / (inside.x - inside.y));
    if (inside.y < 0.0) part.y = min(part.y, inside.x / (inside.x - inside.y));
  }
  return part;
}

vec2 farEndOf(vec3 joint, vec3 to) {
  return toPixel(toClip(mix(joint, to, visiblePart(joint, to).y)));
}

// A line is as near as the front of a tube of its width would be, so that one that lies on a surface shows.
float depthOf(vec3 position) {
  float lift = (radius + 0.5) * scPixelSize(1.0);
  vec4 clip = toClip(scOrthographic ? position + lift * scEyeBack : position / (1.0 + lift));
  return clip.z / clip.w;
}

void main() {
  int segment;
  ivec4 item = findItem(segment);
  transform = mat3x4(scTableFloats(scList, item.y), scTableFloats(scList, item.y + 1), scTableFloats(scList, item.y + 2));
  vec4 color = scTableFloats(scList, item.y + 3);
  ivec4 dashAndCounts = scTableInts(scList, item.y + 4);
  int last = dashAndCounts.z - 1;
  int flags = dashAndCounts.w;
  firstTexel = item.z;
  texelsPerPoint = (flags & COLORED) != 0 ? 2 : 1;
  radius = intBitsToFloat(item.w);

  bool isJoined = (flags & SEGMENTS) == 0;
  bool isClosed = (flags & CLOSED) != 0;
  int index = isJoined ? segment : 2 * segment;
  vec4 from = pointAt(index);
  vec4 to = pointAt(index + 1);
  vec2 part = visiblePart(from.xyz, to.xyz);
  scStart = part.x == 0.0 ? from : mix(from, to, part.x);
  scEnd = part.y == 1.0 ? to : mix(from, to, part.y);
  scStartColor = color * mix(colorAt(index), colorAt(index + 1), part.x);
  scEndColor = color * mix(colorAt(index), colorAt(index + 1), part.y);
  vec4 startClip = toClip(scStart.xyz);
  vec4 endClip = toClip(scEnd.xyz);
  scEnds = vec4(toPixel(startClip), toPixel(endClip));
  scStroke = vec4(intBitsToFloat(dashAndCounts.xy), radius, startClip.w / endClip.w);

  scNeighbours = scEnds;
  if (isJoined && part.x == 0.0 && (index > 0 || isClosed)) {
    flags |= HAS_PREVIOUS;
    scNeighbours.xy = farEndOf(from.xyz, pointAt(index > 0 ? index - 1 : last - 1).xyz);
  }
  if (isJoined && part.y == 1.0 && (index + 1 < last || isClosed)) {
    flags |= HAS_NEXT;
    scNeighbours.zw = farEndOf(to.xyz, pointAt(index + 1 < last ? index + 2 : 1).xyz);
  }
  scFlags = flags;

  vec2 corner = quadCorner();
  float span = distance(scEnds.xy, scEnds.zw);
  vec2 along = span > 1e-4 ? (scEnds.zw - scEnds.xy) / span : vec2(1.0, 0.0);
  vec2 outwards = (2.0 * corner - 1.0) * (radius + RIM);
  vec2 pixel = mix(scEnds.xy, scEnds.zw, corner.x) + outwards.x * along + outwards.y * vec2(-along.y, along.x);
  // Depth is linear on screen. It goes on past the ends, so that it is right between them.
  vec2 depths = vec2(depthOf(scStart.xyz), depthOf(scEnd.xyz));
  float depth = mix(depths.x, depths.y, corner.x + clamp(outwards.x / max(span, 1e-4), -0.25, 0.25));
  // An end that is not beyond the far plane must stay before it.
  float farthest = min(depths.x, depths.y);
  depth = clamp(depth, farthest - 0.5 * min(abs(farthest), farthest + 1.0), 1.0);
  gl_Position = part.x < part.y ? vec4(2.0 * pixel / scSceneSize - 1.0, depth, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
