#include "../common/color.glsl"
#include "../common/depth.glsl"
#include "../common/globals.glsl"
#include "../common/math.glsl"

uniform sampler2D scScreen;

// Whether the target has as many pixels as scScreen, must be left opaque, or is blended into.
uniform bvec3 scTargetIs;

in vec2 scUv;
out vec4 scFragment;

// The picture so far. (0, 0) is its top left, and it is clamped to its edges.
vec4 screen(vec2 uv) {
  return texture(scScreen, uv);
}

// Fetches the exact texel if the sizes match. Interpolated `uv` is slightly off centre, so filtering would
// bleed in a bright neighbour.
vec4 scReadLight(vec2 uv) {
  if (!scTargetIs.x) return scSampleLight(scScreen, uv);
  return scFiniteLight(texelFetch(scScreen, ivec2(uv * vec2(textureSize(scScreen, 0))), 0));
}

ivec2 scPixelAt(vec2 uv) {
  return clamp(ivec2(uv * view.size), ivec2(0), ivec2(view.size) - 1);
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
