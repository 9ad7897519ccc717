// Tables are integer textures, so that floats and integers both pass through unchanged.

const int SC_TABLE_WIDTH = 2048;

ivec2 scPlaceInTable(int texel) {
  return ivec2(texel & (SC_TABLE_WIDTH - 1), texel >> 11);
}

ivec4 scTableInts(isampler2D table, int texel) {
  return texelFetch(table, scPlaceInTable(texel), 0);
}

vec4 scTableFloats(isampler2D table, int texel) {
  return intBitsToFloat(scTableInts(table, texel));
}

// For a table that moves meshes. A pass that finds their motion also reads it as it was: see taa/past.glsl.
#ifndef SC_MOTION
#define scMovingInts(table, pastTable, texel) scTableInts(table, texel)
#endif
#define scMovingFloats(table, pastTable, texel) intBitsToFloat(scMovingInts(table, pastTable, texel))
