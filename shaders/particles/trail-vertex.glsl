// A ribbon along a cubic curve through a trail's points, turned about that curve to face the eye.
#include "../common/depth.glsl"
#include "fading-look.glsl"

int firstPoint;
int pointCount;

// Newest first: the position relative to the eye, and the age in lifetimes.
vec4 pointAt(int index) {
  return scTableFloats(scList, firstPoint + index);
}

// The change of position with age over the span that starts at a point, and that span's duration.
vec4 spanAt(int index) {
  vec4 change = pointAt(index + 1) - pointAt(index);
  float duration = max(change.w, 1e-9);
  return vec4(change.xyz / duration, duration);
}

// The slope of the parabola through the three nearest points, limited so that a sudden stop is not overshot.
vec3 slopeAt(int index) {
  if (pointCount < 3) return spanAt(0).xyz;
  int middle = clamp(index, 1, pointCount - 2);
  vec4 before = spanAt(middle - 1);
  vec4 after = spanAt(middle);
  float from = index < middle ? -before.w : index > middle ? before.w + 2.0 * after.w : before.w;
  vec3 slope = before.xyz + (after.xyz - before.xyz) * (from / (before.w + after.w));
  float most = 1.5 * min(length(index > middle ? after.xyz : before.xyz), length(index < middle ? before.xyz : after.xyz));
  return scUnit(slope) * min(length(slope), most);
}

void main() {
  int piece;
  ivec4 item = findItem(piece);
  firstPoint = item.y;
  pointCount = item.z & 255;
  int piecesPerSpan = item.z >> 8;

  vec2 corner = quadCorner();
  int joint = piece + int(corner.x);
  float side = 2.0 * corner.y - 1.0;
  int span = min(joint / piecesPerSpan, pointCount - 2);
  vec4 start = pointAt(span);
  vec4 change = pointAt(span + 1) - start;
  // The last span is cut at the trail's lifetime, so that the tail moves smoothly.
  float living = clamp((1.0 - start.w) / max(change.w, 1e-9), 0.0, 1.0);
  float t = living * float(joint - span * piecesPerSpan) / float(piecesPerSpan);

  vec3 linear = slopeAt(span) * change.w;
  vec3 cubic = linear + slopeAt(span + 1) * change.w - 2.0 * change.xyz;
  vec3 square = change.xyz - linear - cubic;
  vec3 center = start.xyz + t * (linear + t * (square + t * cubic));
  // The chords give a heading where the node stood still.
  vec3 chords = pointAt(span + 1).xyz - pointAt(max(span - 1, 0)).xyz;
  vec3 heading = scUnit(linear + t * (2.0 * square + 3.0 * t * cubic) + 1e-3 * chords);

  Look look = lookAt(firstPoint + pointCount, start.w + t * change.w);
  float width = look.size * intBitsToFloat(item.w);
  float drawn = max(width, thinnestAt(center));
  scPosition = center + 0.5 * side * drawn * scUnit(cross(heading, scOrthographic ? scEyeBack : -center));
  scCorner = vec2(side, 0.0);
  scColor = vec4(look.color, look.opacity * width / drawn);
  scSoftDepthAndCover = vec2(0.0, look.cover);
  gl_Position = scViewProjection * vec4(scPosition, 1.0);
}
