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

// Whether it holds for any pixel of the 2 x 2 quad. The rest must keep running while one of them needs derivatives.
bool scHoldsInQuad(bool holds) {
  float inRow = float(holds) + abs(dFdx(float(holds)));
  return inRow + abs(dFdy(inRow)) > 0.0;
}
