// A quad over the tile of each probe in a list.
#include "../common/table.glsl"
#include "layout.glsl"

uniform isampler2D scList;
uniform ivec4 scTiling;
uniform vec2 scTargetSize;
// Whether a tile's place follows from its probe, or from that probe's place in the list.
uniform bool scIsByProbe;

// The probe, its place in the list, and its tile's corner.
flat out ivec4 scTile;
// Its cell and its cascade.
flat out ivec4 scCell;

void main() {
  int index = gl_VertexID / 6;
  int probe = scTableInts(scList, index >> 2)[index & 3];
  int vertex = gl_VertexID % 6;
  ivec2 corner = ivec2(vertex == 1 || vertex > 3, vertex == 2 || vertex == 3 || vertex == 5);
  scTile = ivec4(probe, index, scTileOf(scTiling, scIsByProbe ? probe : index));
  scCell = ivec4(0);
  for (int cascade = 0; cascade < scCascadeCount.x; cascade++) {
    int own = probe - (scFirstCells[cascade].w & 0xffffff);
    if (own < 0 || own >= SC_PROBES_IN_CASCADE) continue;
    ivec3 slot = ivec3(own, own / SC_PROBE_COUNTS.x, own / (SC_PROBE_COUNTS.x * SC_PROBE_COUNTS.y)) % SC_PROBE_COUNTS;
    scCell = ivec4((slot + SC_PROBE_COUNTS - scFirstCells[cascade].xyz % SC_PROBE_COUNTS) % SC_PROBE_COUNTS, cascade);
  }
  gl_Position = vec4(2.0 * vec2(scTile.zw + corner * scTiling.xy) / scTargetSize - 1.0, 0.0, 1.0);
}
