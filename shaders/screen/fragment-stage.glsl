#include "../common/color.glsl"
#include "../common/depth.glsl"
#include "../common/globals.glsl"
#include "../common/math.glsl"

uniform sampler2D scScreen;
// The part of it that holds the picture, for scReadLight.
uniform vec2 scScreenSize;

// Whether the target has as many pixels as scScreen, must be left opaque, or is blended into.
uniform bvec3 scTargetIs;

in vec2 scUv;
out vec4 scFragment;

// The picture so far. (0, 0) is its top left, and it is clamped to its edges.
vec4 screen(vec2 uv) {
  return textureLod(scScreen, uv, 0.0);
}

// Fetches the exact texel if the sizes match. Interpolated `uv` is slightly off centre, so filtering would
// bleed in a bright neighbour.
vec4 scReadLight(vec2 uv) {
  if (scTargetIs.x) return scFiniteLight(texelFetch(scScreen, ivec2(uv * scScreenSize), 0));
  return scSampleLight(scScreen, min(uv * scScreenSize, scScreenSize - 0.5) / vec2(textureSize(scScreen, 0)));
}

ivec2 scPixelAt(vec2 uv) {
  return clamp(ivec2(uv * scSceneSize), ivec2(0), ivec2(scSceneSize) - 1);
}

// Metres along the view's axis to the nearest opaque surface, or 1e12 where there is none.
float screenDepth(vec2 uv) {
  return scDepthAt(scPixelAt(uv));
}

#include "../hooks/screen-functions"
#include "user-code"

void main() {
  scFragment = pixel(scUv);
  if (scTargetIs.y) scFragment.a = 1.0;
  if (scTargetIs.z) scFragment.rgb = min(scFragment.rgb, scFragment.a);
}
