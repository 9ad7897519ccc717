// What the passes that fill probes share. features/indirect/probe-tables.ts lists them.
#include "../common/color.glsl"
#include "layout.glsl"

const ivec4 SC_DIRECT_TILES = ivec4(4, 5, 128, 0);
const ivec4 SC_PLACE_TILES = ivec4(4, 4, 32, 0);
const ivec4 SC_RAY_TILES = ivec4(18, 20, 32, 0);
const ivec4 SC_GATHERED_TILES = ivec4(4, 2, 128, 0);

flat in ivec4 scTile;
flat in ivec4 scCell;
out ivec4 scTexel;

// This fragment's number within its tile, row by row.
int numberInTile(ivec4 tiles) {
  ivec2 texel = ivec2(gl_FragCoord.xy) - scTile.zw;
  return texel.x + tiles.x * texel.y;
}

ivec4 fetchFromTile(isampler2D table, ivec4 tiles, int index, int number) {
  return texelFetch(table, scTileOf(tiles, index) + ivec2(number % tiles.x, number / tiles.x), 0);
}

float spacing() {
  return 1.0 / scProbeSpaces[scCell.w].w;
}

// `offset` is in cells.
vec3 probePosition(vec3 offset) {
  return (vec3(scCell.xyz) + offset - scProbeSpaces[scCell.w].xyz) * spacing();
}

int packLight(vec3 light) {
  light = clamp(mix(light, vec3(0.0), scIsNan(light)), 0.0, 1e30);
  int exponent = floatBitsToInt(max(scLargest(light) * 1.004, 1e-30)) & 0x7f800000;
  ivec3 bytes = ivec3(light / intBitsToFloat(exponent) * 128.0 + 0.5);
  return bytes.x | bytes.y << 8 | bytes.z << 16 | exponent << 1;
}

int packNormal(vec3 normal) {
  ivec2 steps = ivec2(511.0 * scToOctahedron(normal) + 511.5);
  return steps.x | steps.y << 10;
}

vec3 unpackNormal(int word) {
  return scFromOctahedron(vec2(ivec2(word, word >> 10) & 1023) / 511.0 - 1.0);
}

vec3 unpackColor(int word) {
  return scDecodeSrgb(vec3(ivec3(word, word >> 8, word >> 16) & 255) / 255.0);
}

// The factors that turn the mean of light times a harmonic into that harmonic's coefficient.
const mat2x4 HARMONIC_SCALES = mat2x4(3, 3, 3, 15, 15, 15, 1.25, 3.75);

// `sums` are of a channel's light times each harmonic, and `sum` of the light alone.
ivec4 packHarmonics(mat2x4 sums, float sum) {
  mat2x4 steps = 4096.0 * sums / max(sum, 1e-30);
  return ivec4(round(clamp(steps[0], -32767.0, 32767.0))) & 65535 | ivec4(round(clamp(steps[1], -32767.0, 32767.0))) << 16;
}
