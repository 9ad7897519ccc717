// One tile of a glyph. features/text/rasterise.ts and glyph-atlas.ts have the same numbers.
// SC_VARYING is "out" in the vertex stage and "in" in the fragment stage.

const float CELL = 64.0;
const float BORDER = 3.0;
const float SHEET = 1024.0;
const float SPREAD = 0.2;
const float OUTSIDE_SHARE = 0.75;
const vec3 EMS = vec3(40.0, 112.0, 320.0);

const int FILL = 0;
const int OUTLINE = 1;
const int COLORED = 2;

// Relative to the eye.
SC_VARYING vec3 scPosition;
// Within its cell.
SC_VARYING vec2 scTexel;
// The cell, what is drawn of it, and whether it is fogged.
flat SC_VARYING ivec3 scTile;
flat SC_VARYING vec4 scColor;
// In texels: how far distances are stored, and the outline's width.
flat SC_VARYING vec2 scReach;
