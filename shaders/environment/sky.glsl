// The background, from a panorama or a cube.

uniform bool isCube;
// The intensity, times what the texture's light was divided by to fit half floats.
uniform float scale;
uniform vec2 turn;
uniform sampler2D panorama;
uniform samplerCube cube;

vec4 pixel(vec2 uv) {
  float spread;
  vec3 direction = scUnturned(scSkyDirection(uv, spread), turn);
  vec3 light = isCube ? texture(cube, direction).rgb : scSamplePanorama(panorama, direction, spread);
  return vec4(scFinite(light * (scale * scExposure)), 1.0);
}
