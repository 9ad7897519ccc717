// A billboard over a lamp's reflection in the ground: a strip along the line from below the eye to below the
// lamp. It depends on where the eye is and not on where it looks. It bounds the points where a microfacet
// that leans by at most `tilt` reflects the lamp, so a rough ground stretches it towards the viewer.
//
//   eye *                      * lamp
//       |  `-.             .-' |
//       |______`-======-'______|     the strip
//       0        along         span
#include "../common/depth.glsl"
#include "../common/globals.glsl"
#include "../common/math.glsl"
#include "../common/table.glsl"

const int SEGMENTS = 8;

// Lamp and range; light and radius; the plane's normal and the lamp's height; tilt and clearance; two other planes.
uniform isampler2D scBillboards;

// The position in the strip, from -1 to 1 along and across, and the width. Across is scaled by the width, so
// that it interpolates without kinks.
out vec3 scPlace;
flat out vec4 scLampAndRange;
flat out vec4 scLightAndRadius;
flat out vec4 scPlane;
flat out vec4 scSecondPlane;
flat out vec4 scThirdPlane;
flat out float scClearance;

// How far along the strip a microfacet that leans by `lean` towards the eye reflects the lamp: the root of a quadratic.
float alongFor(float lean, float span, float eyeHeight, float lampHeight) {
  float k = tan(2.0 * lean);
  float b = eyeHeight + lampHeight - k * span;
  float c = eyeHeight * (span + k * lampHeight);
  float root = sqrt(max(b * b + 4.0 * k * c, 0.0));
  return b > 0.0 ? 2.0 * c / (b + root) : (root - b) / (2.0 * k);
}

vec4 inViewSpace(vec4 v) {
  return vec4(scToViewSpace(v.xyz), v.w);
}

void main() {
  int texel = 6 * (gl_VertexID / (6 * SEGMENTS));
  vec4 plane = scTableFloats(scBillboards, texel + 2);
  vec4 bounds = scTableFloats(scBillboards, texel + 3);
  vec4 lamp = scTableFloats(scBillboards, texel);
  scLampAndRange = inViewSpace(lamp);
  scLightAndRadius = scTableFloats(scBillboards, texel + 1);
  scPlane = inViewSpace(plane);
  scSecondPlane = inViewSpace(scTableFloats(scBillboards, texel + 4));
  scThirdPlane = inViewSpace(scTableFloats(scBillboards, texel + 5));
  scClearance = bounds.y;

  float lampHeight = plane.w;
  vec3 lampFoot = lamp.xyz - lampHeight * plane.xyz;
  vec3 eye = scOrthographic ? lampFoot + 100.0 * lampHeight * scEyeBack : vec3(0.0);
  float eyeHeight = dot(eye - lampFoot, plane.xyz);
  vec3 eyeFoot = eye - eyeHeight * plane.xyz;
  float span = distance(lampFoot, eyeFoot);
  vec3 anyWay = cross(plane.xyz, abs(plane.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
  vec3 onwards = scUnit(span > 1e-3 * lampHeight ? lampFoot - eyeFoot : anyWay);

  int corner = gl_VertexID % 6;
  int ring = gl_VertexID / 6 % SEGMENTS + (corner == 1 || corner > 3 ? 1 : 0);
  float side = corner == 2 || corner == 3 || corner == 5 ? 1.0 : -1.0;
  float share = 2.0 * float(ring) / float(SEGMENTS) - 1.0;
  float reach = sqrt(max(scLampAndRange.w * scLampAndRange.w - lampHeight * lampHeight, 0.0));
  float along = clamp(alongFor(share * bounds.x, span, eyeHeight, lampHeight), span - reach, span + reach);

  float toEye = length(vec2(along, eyeHeight));
  float toLamp = length(vec2(span - along, lampHeight));
  float width = min(tan(bounds.x) * (eyeHeight * toLamp + lampHeight * toEye) / (toEye + toLamp), reach);
  vec3 position = eyeFoot + along * onwards + side * width * cross(plane.xyz, onwards);
  scPlace = vec3(share, side * width, width);
  bool isSeen = eyeHeight > 0.0 && lampHeight > 0.0;
  gl_Position = isSeen ? scViewProjection * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
