// The colours that a lamp in the middle of the cube throws on the floor.
uniform sampler2D pane;
uniform mat4 cubeToWorld;
uniform float lamp;

void surface(inout Surface s) {
  vec3 ray = s.objectPosition - cubeToWorld[3].xyz;
  // The ray leaves by the face of its longest axis. Every face has the same, symmetrical pane.
  vec3 inCube = abs(ray * mat3(cubeToWorld));
  float longest = max(inCube.x, max(inCube.y, inCube.z));
  vec2 onFace = longest == inCube.x ? inCube.yz : longest == inCube.y ? inCube.xz : inCube.xy;
  vec3 glass = pow(textureLod(pane, 0.5 + 0.5 * onFace / longest, 3.0).rgb, vec3(2.2));
  s.color = 0.8 * lamp * glass * exp(-0.42 * dot(ray.xz, ray.xz));
}
