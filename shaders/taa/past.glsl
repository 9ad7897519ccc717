// Lets the vertex stage run as of the last frame, with the tables and the time of that.
#include "motion.glsl"

uniform isampler2D scPastInstances;
uniform isampler2D scPastStyles;
uniform isampler2D scPastPoses;
uniform isampler2D scPastUniforms;

out vec3 scPastPosition;

bool scIsPast;

#define scMovingInts(table, pastTable, texel) (scIsPast ? scTableInts(pastTable, texel) : scTableInts(table, texel))
#undef sc_frame_time
#define sc_frame_time (scTimesAndSize.x - (scIsPast ? scElapsed.x : 0.0))
