// GLSL ES 1.00, which has no gl_VertexID.

attribute vec2 scCorner;

varying vec4 scTexCoord[4];
varying vec2 v_vTexcoord;
varying vec4 v_vColour;

void main() {
  for (int i = 0; i < 4; i++) scTexCoord[i] = vec4(scCorner, 0.0, 1.0);
  v_vTexcoord = scCorner;
  v_vColour = vec4(1.0);
  gl_Position = vec4(2.0 * scCorner - 1.0, 0.0, 1.0);
}
