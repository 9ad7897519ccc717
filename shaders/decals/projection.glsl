// Finds the point of a receiver that a decal's fragment shades, and gives it what a mesh's varyings would hold.
#include "../common/depth.glsl"
#include "../prepass/g-buffer.glsl"

// A surface at a steeper angle to the projection, by its cosine, would show only streaks.
const vec2 SC_DECAL_FADE = vec2(0.05, 0.25);

vec3 scIntoDecal(vec3 position) {
  return vec4(position, 1.0) * scToDecal;
}

// The lesser change of the stored depth to either side, since the other may be across an edge.
float scDepthSlope(ivec2 pixel, ivec2 way, float stored) {
  ivec2 last = ivec2(scSceneSize) - 1;
  float before = texelFetch(scDepth, abs(pixel - way), 0).r;
  float after = texelFetch(scDepth, last - abs(last - pixel - way), 0).r;
  return min(abs(before - stored), abs(after - stored));
}

// Returns how much of the pixel the decal covers.
float scProjectDecal(out vec3 faceNormal) {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  mat3 eyeAxes = mat3(scEyeRight, scEyeUp, scEyeBack);
  float stored = texelFetch(scDepth, pixel, 0).r;
  vec3 inView = scViewPositionAt(pixel);
  scPosition = eyeAxes * inView;
  vec3 inBox = scIntoDecal(scPosition);
  vec3 pixelInBox = scPixelSize(-inView.z) * vec3(length(scToDecal[0].xyz), length(scToDecal[1].xyz), length(scToDecal[2].xyz));
  bool isNear = stored > 0.0 && scLargest(abs(inBox) - pixelInBox) < 0.5;
  if (!scHoldsInQuad(isNear)) discard;

  // The depth test against the scene leaves out what is in front of the receiver, sample by sample.
  float slope = scDepthSlope(pixel, ivec2(1, 0), stored) + scDepthSlope(pixel, ivec2(0, 1), stored);
  gl_FragDepth = stored * (scOrthographic ? 1.0 : 1.0 + 1e-5) + 0.75 * slope + 2.5e-7;

  scNormal = scSurfaceAt(pixel).xyz;
  faceNormal = eyeAxes * scNormalFromDepth(pixel, inView);
  if (faceNormal == vec3(0.0)) faceNormal = scNormal;
  // A level of detail may lie a pixel under the surface that casts its shadows.
  scCoveredPosition = scPosition + scPixelSize(-inView.z) * faceNormal;
  // Derivatives would jump at the edges of receivers, so the neighbouring pixels are taken to lie in this one's plane.
  vec3 here = scIntoDecal(scExactPosition(gl_FragCoord.xy, scPosition, faceNormal));
  vec3 alongX = scIntoDecal(scExactPosition(gl_FragCoord.xy + vec2(1.0, 0.0), scPosition, faceNormal)) - here;
  vec3 alongY = scIntoDecal(scExactPosition(gl_FragCoord.xy + vec2(0.0, 1.0), scPosition, faceNormal)) - here;
  const vec4 TO_UVS = vec4(1.0, -1.0, 1.0, -1.0);
  scCoveredUvs = scUvs = 0.5 + TO_UVS * inBox.xyxy;
  scUvSlopes = mat2x4(TO_UVS * alongX.xyxy, TO_UVS * alongY.xyxy);
#ifdef SC_RELIEF
  scTangent = vec4(scUnit(scToDecal[0].xyz), (scModes.z & SC_MIRRORED) != 0 ? -1.0 : 1.0);
#endif
#ifdef SC_SURFACE
  scObjectPosition = inBox;
#endif

  vec3 within = clamp((0.5 - abs(inBox)) / max(abs(alongX) + abs(alongY), 1e-6) + 0.5, 0.0, 1.0);
  float facing = smoothstep(SC_DECAL_FADE.x, SC_DECAL_FADE.y, dot(faceNormal, scUnit(scToDecal[2].xyz)));
  return isNear ? within.x * within.y * within.z * facing : 0.0;
}
