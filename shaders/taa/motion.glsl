// How a point has moved in a view since its last frame, and how that is stored. features/taa/motion.ts fills the block.
#include "../common/globals.glsl"

layout(std140) uniform ScMotionBlock {
  // From positions relative to the eye to (x, y, depth, w), without jitter: now, and in the last frame.
  mat4 scToView;
  mat4 scToPastView;
  // The seconds between them.
  vec4 scElapsed;
};

// In shares of the view. Anything faster keeps no history.
const float SC_FASTEST = 0.25;

vec2 scUvOf(vec4 inView) {
  return 0.5 + 0.5 * inView.xy / max(inView.w, 1e-9);
}

// Two numbers from 0 to 1, with 16 bits each.
vec4 scPackPair(vec2 pair) {
  ivec2 steps = ivec2(65534.0 * clamp(pair, 0.0, 1.0) + 0.5);
  return vec4(steps >> 8, steps & 255) / 255.0;
}

vec2 scUnpackPair(vec4 texel) {
  return (256.0 * texel.xy + texel.zw) * (255.0 / 65534.0);
}

// It falls by 1/64 for each doubling of depth, and 0 stands for the background.
float scNearnessOf(float depth) {
  return max(0.7 - log2(max(depth, 1e-5)) / 64.0, 0.001);
}
