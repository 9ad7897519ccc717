// One triangle that covers the target.

// 1 on each axis along which the target is stored mirrored: y for the canvas, x for a cube's face.
uniform vec2 scFlip;

out vec2 scUv;

void main() {
  vec2 corner = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
  scUv = mix(corner, 1.0 - corner, scFlip);
  gl_Position = vec4(2.0 * corner - 1.0, SC_FARTHEST, 1.0);
}
