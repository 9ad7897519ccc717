#define SC_VARYING in
#include "../common/color.glsl"
#include "../common/globals.glsl"
#include "../common/math.glsl"
#include "../common/table.glsl"
#include "varyings.glsl"
#include "surface.glsl"
#ifdef SC_CUTOUT
#include "cutout.glsl"
#endif
