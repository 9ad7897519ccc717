// For vertex stages that make quads from a list, which features/transparency/quad-list.ts writes.
#include "../common/table.glsl"

uniform isampler2D scList;
// The draw's first item, how many it has, and its first quad.
uniform ivec4 scBatch;

// The item that this vertex belongs to, and which of its quads, by a binary search.
ivec4 findItem(out int quad) {
  quad = scBatch.z + gl_VertexID / 6;
  int first = scBatch.x;
  for (int count = scBatch.y; count > 1; count -= count >> 1) {
    if (scTableInts(scList, first + (count >> 1)).x <= quad) first += count >> 1;
  }
  ivec4 item = scTableInts(scList, first);
  quad -= item.x;
  return item;
}

// The corner of its quad that this vertex is, from (0, 0) to (1, 1).
vec2 quadCorner() {
  int corner = gl_VertexID % 6;
  return vec2(corner == 1 || corner > 3, corner == 2 || corner == 3 || corner == 5);
}
