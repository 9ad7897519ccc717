// Reads the depth prepass. View space has x to the right, y up, and z towards the viewer.
#include "globals.glsl"
#include "math.glsl"

uniform sampler2D scDepth;

// Stands in for infinity where nothing was drawn.
const float SC_FARTHEST_DEPTH = 1e12;

// The view-space x and y of a pixel's ray: at depth 1, unless orthographic.
vec2 scAcross(vec2 pixel) {
  return (2.0 * pixel / scSceneSize - 1.0) * vec2(scLens.x, -scLens.y);
}

// In metres along the view's axis.
float scLinearDepth(vec2 pixel, float stored) {
  float untilted = stored - dot(scDepthTilt, scAcross(pixel));
  if (scOrthographic) return (scLens.w - untilted) / scLens.z;
  return scLens.w / max(untilted + scLens.z, scLens.w / SC_FARTHEST_DEPTH);
}

float scDepthAt(ivec2 pixel) {
  float stored = texelFetch(scDepth, clamp(pixel, ivec2(0), ivec2(scSceneSize) - 1), 0).r;
  return stored > 0.0 ? scLinearDepth(vec2(pixel) + 0.5, stored) : SC_FARTHEST_DEPTH;
}

vec3 scViewPosition(vec2 pixel, float depth) {
  return vec3(scAcross(pixel) * (scOrthographic ? 1.0 : depth), -depth);
}

vec3 scViewPositionAt(ivec2 pixel) {
  return scViewPosition(vec2(pixel) + 0.5, scDepthAt(pixel));
}

vec2 scPixelOf(vec3 viewPosition) {
  vec2 across = viewPosition.xy / (scOrthographic ? 1.0 : -viewPosition.z);
  return (0.5 + 0.5 * across / vec2(scLens.x, -scLens.y)) * scSceneSize;
}

// The side of a pixel in metres, at a depth.
float scPixelSize(float depth) {
  return 2.0 * scLens.y * (scOrthographic ? 1.0 : depth) / scSceneSize.y;
}

vec3 scToViewSpace(vec3 v) {
  return vec3(dot(v, scEyeRight), dot(v, scEyeUp), dot(v, scEyeBack));
}

// 1 for a point in the plane through `position`, falling to 0 for one that is a few pixels out of it.
float scSameSurface(vec3 position, vec3 normal, vec3 point) {
  float tolerance = 3.0 * scPixelSize(-position.z);
  return clamp(1.0 - abs(dot(point - position, normal)) / tolerance, 0.0, 1.0);
}

// The position delta to a neighbouring pixel, on the side with the smaller depth discontinuity. Zero if both
// sides have an edge.
vec3 scSurfaceStep(ivec2 pixel, vec3 position, ivec2 way) {
  vec3 before = scViewPositionAt(pixel - way);
  vec3 after = scViewPositionAt(pixel + way);
  float bendBefore = abs(2.0 * before.z + scDepthAt(pixel - 2 * way) - position.z);
  float bendAfter = abs(2.0 * after.z + scDepthAt(pixel + 2 * way) - position.z);
  bool atStart = any(lessThan(pixel - 2 * way, ivec2(0)));
  bool atEnd = any(greaterThanEqual(pixel + 2 * way, ivec2(scSceneSize)));
  bool onwards = atStart || (!atEnd && bendAfter < bendBefore);
  vec3 stride = onwards ? after - position : position - before;
  bool goesOn = (onwards ? bendAfter : bendBefore) < 2.0 * scPixelSize(-position.z) + 0.5 * abs(stride.z);
  return goesOn ? stride : vec3(0.0);
}

// The geometric normal at a pixel, in view space, reconstructed from depth. Zero on a sliver that is too thin for that.
vec3 scNormalFromDepth(ivec2 pixel, vec3 position) {
  vec3 down = scUnit(scSurfaceStep(pixel, position, ivec2(0, 1)));
  return scUnit(cross(down, scUnit(scSurfaceStep(pixel, position, ivec2(1, 0)))));
}

// Intersects a pixel's ray with the plane through `point`. The result is relative to the eye, along the
// world's axes.
//
// A rasteriser snaps a triangle's vertices to subpixels. Across a ground of kilometres that can shift its
// depth and varyings by centimetres, which would make shadows swim. The pixel's own ray is exact.
vec3 scExactPosition(vec2 pixel, vec3 point, vec3 normal) {
  mat3 eyeAxes = mat3(scEyeRight, scEyeUp, scEyeBack);
  vec3 start = eyeAxes * scViewPosition(pixel, 0.0);
  vec3 ray = scOrthographic ? -scEyeBack : eyeAxes * scViewPosition(pixel, 1.0);
  float approach = dot(ray, normal);
  if (approach > -0.004) return point;
  return start + ray * (dot(point - start, normal) / approach);
}
