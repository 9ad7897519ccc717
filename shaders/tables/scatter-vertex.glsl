// One rectangle, a texel high, over each block of a table that is to be replaced.
#include "../common/table.glsl"

// The blocks one after another, then the texel at which each belongs.
uniform isampler2D scStaged;
// Where that list starts, the texels in a block, and the rows of the table.
uniform ivec4 scBatch;

// The offset from a column of the table to the index of its staged texel.
flat out int scShift;

const ivec2 SC_CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));

void main() {
  int block = gl_VertexID / 6;
  int texel = scTableInts(scStaged, scBatch.x + (block >> 2))[block & 3];
  ivec2 start = scPlaceInTable(texel);
  ivec2 corner = start + SC_CORNERS[gl_VertexID - 6 * block] * ivec2(scBatch.y, 1);
  scShift = block * scBatch.y - start.x;
  gl_Position = vec4(2.0 * vec2(corner) / vec2(SC_TABLE_WIDTH, scBatch.z) - 1.0, 0.5, 1.0);
}
