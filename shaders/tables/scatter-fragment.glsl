#include "../common/table.glsl"

uniform isampler2D scStaged;

flat in int scShift;
out ivec4 scTexel;

void main() {
  scTexel = scTableInts(scStaged, scShift + int(gl_FragCoord.x));
}
