// Mappings between directions and equirectangular or cube-map coordinates.
#include "../common/math.glsl"

// +Y is the top row, and +X the middle column.
vec2 scPanoramaUv(vec3 direction) {
  // atan(0, 0) is undefined, and SwiftShader takes atan(-0, x) for half a turn.
  float turn = direction.z == 0.0 ? SC_PI * float(direction.x < 0.0) : atan(direction.z, direction.x);
  return vec2(0.5 + turn / (2.0 * SC_PI), atan(length(direction.xz), direction.y) / SC_PI);
}

// `spread` is the angle that a pixel spans. Levels are picked from it, since derivatives would jump at the seam.
vec3 scSamplePanorama(sampler2D panorama, vec3 direction, float spread) {
  float rows = float(textureSize(panorama, 0).y);
  float level = max(log2(spread * rows / SC_PI), 0.0);
  vec2 uv = scPanoramaUv(direction);
  // The texture may repeat, which would bleed the bottom row into the zenith.
  float margin = min(0.5 * exp2(ceil(level)) / rows, 0.5);
  return textureLod(panorama, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), level).rgb;
}

// The direction through a point of a cube's face, on the cube of side 2, by the table in the OpenGL ES 3.0 specification.
vec3 scCubePoint(int face, vec2 uv) {
  vec2 p = 2.0 * uv - 1.0;
  float side = (face & 1) == 0 ? 1.0 : -1.0;
  if (face < 2) return vec3(side, -p.y, -side * p.x);
  if (face < 4) return vec3(p.x, side, side * p.y);
  return vec3(side * p.x, -p.y, side);
}

// The direction in which a point of the view sees the sky, and the angle that a pixel spans.
// Parallel rays would all see one point of it, so an orthographic view gets it through a 60° lens.
vec3 scSkyDirection(vec2 uv, out float spread) {
  vec2 halfSpan = scOrthographic ? 0.577 * vec2(scLens.x / scLens.y, 1.0) : scLens.xy;
  vec2 across = (2.0 * uv - 1.0) * halfSpan;
  spread = 2.0 * halfSpan.y / view.size.y;
  return normalize(across.x * scEyeRight - across.y * scEyeUp - scEyeBack);
}
