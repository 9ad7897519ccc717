// The depth stage, which also writes each pixel's motion, and its nearness now and before.
#define scMovingInts(table, pastTable, texel) scTableInts(table, texel)
#include "../mesh/fragment-common.glsl"
#include "motion.glsl"

in vec3 scPastPosition;

layout(location = 0) out vec4 scOutMotion;
layout(location = 1) out vec4 scOutNearness;

void scWriteMotion() {
  vec4 now = scToView * vec4(scPosition, 1.0);
  vec4 past = scToPastView * vec4(scPastPosition, 1.0);
  scOutMotion = scPackPair(0.5 + 0.5 * (scUvOf(now) - scUvOf(past)) / SC_FASTEST);
  scOutNearness = scPackPair(vec2(scNearnessOf(now.z), scNearnessOf(past.z)));
}

#include "../mesh/depth-stage.glsl"
