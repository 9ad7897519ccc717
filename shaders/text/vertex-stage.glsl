// A quad for each tile of a text. With an outline there are two, and all the outline's come first.
#define SC_VARYING out
#include "../common/globals.glsl"
#include "../transparency/quad-list.glsl"
#include "tiles.glsl"

void main() {
  int quad;
  ivec4 item = findItem(quad);
  vec4 rightAndOutline = scTableFloats(scList, item.y);
  vec4 upAndFog = scTableFloats(scList, item.y + 1);
  ivec4 tile = scTableInts(scList, item.y + 5 + quad % item.z);
  bool isOutline = rightAndOutline.w > 0.0 && quad < item.z;
  bool isColored = (tile.w >> 14) != 0;
  float em = EMS[(tile.w >> 12) & 3];

  vec2 texel = quadCorner() * vec2(tile.w & 63, (tile.w >> 6) & 63);
  vec2 place = intBitsToFloat(tile.xy) + texel / em;
  scPosition = scTableFloats(scList, item.y + 2).xyz + place.x * rightAndOutline.xyz - place.y * upAndFog.xyz;
  scTexel = BORDER + texel;
  scTile = ivec3(tile.z, isColored ? COLORED : isOutline ? OUTLINE : FILL, upAndFog.w);
  scColor = scTableFloats(scList, item.y + 3);
  if (isOutline) scColor.rgb = scTableFloats(scList, item.y + 4).rgb;
  scReach = em * vec2(SPREAD, rightAndOutline.w);
  gl_Position = isOutline && isColored ? vec4(2.0, 2.0, 2.0, 1.0) : scViewProjection * vec4(scPosition, 1.0);
}
