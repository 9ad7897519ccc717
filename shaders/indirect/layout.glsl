// Where probes are, and how they are stored. features/indirect/probe-grid.ts and probe-tables.ts have the same numbers.
#include "../common/math.glsl"

const int SC_MOST_CASCADES = 5;
const ivec3 SC_PROBE_COUNTS = ivec3(18, 10, 18);
const int SC_PROBES_IN_CASCADE = 3240;

// A tile's width and height, how many lie in a row, and the first row.
const ivec4 SC_SIGHT_TILES = ivec4(9, 9, 128, 0);
const ivec4 SC_LIGHT_TILES = ivec4(2, 2, 512, 1143);

// In cells: how far a probe looks for what may hide a point from it.
const float SC_SIGHT_RANGE = 2.5;
const int SC_PROBE_IS_OPEN = 1 << 30;

// Positions are relative to an origin, and cells are counted from each cascade's first.
layout(std140) uniform ScProbeBlock {
  ivec4 scCascadeCount;
  // The origin in cells, and the cells in a metre.
  vec4 scProbeSpaces[SC_MOST_CASCADES];
  vec4 scProbeMiddles[SC_MOST_CASCADES];
  // The first cell's number on the world's lattice, and the first probe with the level's tag.
  ivec4 scFirstCells[SC_MOST_CASCADES];
};

// Each row has a power of two of tiles.
ivec2 scTileOf(ivec4 tiles, int index) {
  return ivec2(index & (tiles.z - 1), uint(index) / uint(tiles.z)) * tiles.xy + ivec2(0, tiles.w);
}

// Tells apart the cells that one probe stands for as its cascade moves.
int scTagAt(ivec4 firstCell, ivec3 cell) {
  ivec3 bytes = (firstCell.xyz + cell) & 255;
  return bytes.x | bytes.y << 8 | bytes.z << 16 | firstCell.w & 0x7f000000;
}

int scTagOf(int cascade, ivec3 cell) {
  return scTagAt(scFirstCells[cascade], cell);
}

// Octahedral coordinates, from -1 to 1.
vec2 scToOctahedron(vec3 direction) {
  vec2 folded = direction.xz / max(dot(abs(direction), vec3(1.0)), 1e-20);
  return direction.y >= 0.0 ? folded : (1.0 - abs(folded.yx)) * (2.0 * step(0.0, folded) - 1.0);
}

// Not of unit length.
vec3 scFromOctahedron(vec2 place) {
  float y = 1.0 - abs(place.x) - abs(place.y);
  vec2 folded = place + min(y, 0.0) * (2.0 * step(0.0, place) - 1.0);
  return vec3(folded.x, y, folded.y);
}

// Three numbers from -0.5 to 0.5, with ten bits each.
vec3 scUnpackOffset(int word) {
  return vec3(ivec3(word, word >> 10, word >> 20) & 1023) / 1023.0 - 0.5;
}

// Light in three bytes with a shared exponent.
vec3 scUnpackLight(int word) {
  return vec3(ivec3(word, word >> 8, word >> 16) & 255) * intBitsToFloat((word >> 1) & 0x7f800000) / 128.0;
}

// The spherical harmonics of the first and second band, without their constants.
mat2x4 scHarmonics(vec3 d) {
  return mat2x4(d, d.x * d.y, d.y * d.z, d.z * d.x, 3.0 * d.y * d.y - 1.0, d.x * d.x - d.z * d.z);
}

// Each word has two signed numbers of 16 bits, from -8 to 8.
mat2x4 scUnpackHarmonics(ivec4 words) {
  return mat2x4(words << 16 >> 16, words >> 16) / 4096.0;
}
