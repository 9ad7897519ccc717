#include "../common/color.glsl"
#include "../common/depth.glsl"
#include "../common/globals.glsl"
#include "../common/math.glsl"
#include "../common/sky.glsl"

uniform sampler2D scScreen;

in vec2 scUv;
out vec4 scFragment;

// The picture so far. (0, 0) is its top left, and beyond its edges it repeats them.
vec4 screen(vec2 uv) {
  return textureLod(scScreen, uv, 0.0);
}

#include "user-code"

void main() {
  scFragment = pixel(scUv);
}
