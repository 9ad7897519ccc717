// A float's four bytes as a texel, since not every device can draw floats.
#include "../screen/pixel.glsl"

vec4 pack(float value) {
  return vec4(uvec4(floatBitsToUint(value)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

float unpack(sampler2D image, ivec2 texel) {
  uvec4 bytes = uvec4(255.0 * texelFetch(image, texel, 0) + 0.5) << uvec4(0, 8, 16, 24);
  return uintBitsToFloat(bytes.x | bytes.y | bytes.z | bytes.w);
}

// The picture is metered in so many cells each way.
const int CELLS = 16;
// Until anything has been seen. It is what a new history holds.
const float UNMETERED = 0.0;
