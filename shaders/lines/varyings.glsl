// One segment of a line, after clipping. SC_VARYING is "out" in the vertex stage and "in" in the fragment stage.

const int SEGMENTS = 1;
const int CLOSED = 2;
const int COLORED = 4;
const int FOGGED = 8;
const int HAS_PREVIOUS = 16;
const int HAS_NEXT = 32;

flat SC_VARYING int scFlags;
// In pixels: its start and its end, and the far ends of the segments before and after it.
flat SC_VARYING vec4 scEnds;
flat SC_VARYING vec4 scNeighbours;
// At its start and its end: the position relative to the eye, and the distance along the line.
flat SC_VARYING vec4 scStart;
flat SC_VARYING vec4 scEnd;
flat SC_VARYING vec4 scStartColor;
flat SC_VARYING vec4 scEndColor;
// The length of a dash and of a gap, the half width in pixels, and clip w at the start over that at the end.
flat SC_VARYING vec4 scStroke;

vec2 directionOf(vec2 span) {
  return span * inversesqrt(max(dot(span, span), 1e-20));
}
