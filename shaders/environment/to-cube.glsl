// One face of the unfiltered cube that an environment is prefiltered from.

uniform int face;
uniform float size;
uniform bool isCube;
uniform sampler2D panorama;
uniform samplerCube cube;

// Sixteen samples to a texel, so that a sun of a few pixels keeps its energy wherever it falls.
vec4 pixel(vec2 uv) {
  float cubeLevel = log2(0.25 * float(textureSize(cube, 0).x) / size);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 16; i++) {
    vec3 direction = scCubePoint(face, uv + (vec2(i & 3, i >> 2) - 1.5) / (4.0 * size));
    vec3 light = isCube ? textureLod(cube, direction, cubeLevel).rgb : scSamplePanorama(panorama, direction, 0.5 / size);
    sum += scFinite(light);
  }
  return vec4(sum / 16.0, 1.0);
}
