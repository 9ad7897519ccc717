// Tables are integer textures 2048 texels wide, so that floats and integers both pass through unchanged.

ivec4 scTableInts(isampler2D table, int texel) {
  return texelFetch(table, ivec2(texel & 2047, texel >> 11), 0);
}

vec4 scTableFloats(isampler2D table, int texel) {
  return intBitsToFloat(scTableInts(table, texel));
}
