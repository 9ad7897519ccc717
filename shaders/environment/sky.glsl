// The background, from a panorama or a cube.

uniform bool isCube;
// The intensity, times what the texture's light was divided by to fit half floats.
uniform float scale;
uniform vec2 turn;
uniform sampler2D panorama;
uniform samplerCube cube;

vec4 pixel(vec2 uv) {
  // Parallel rays would all see one point of the sky, so an orthographic view gets it through a 60° lens.
  vec2 halfSpan = scOrthographic ? 0.577 * vec2(scLens.x / scLens.y, 1.0) : scLens.xy;
  vec2 across = (2.0 * uv - 1.0) * halfSpan;
  vec3 direction = scUnturned(normalize(across.x * scEyeRight - across.y * scEyeUp - scEyeBack), turn);
  float spread = 2.0 * halfSpan.y / view.size.y;
  vec3 light = isCube ? texture(cube, direction).rgb : scSamplePanorama(panorama, direction, spread);
  return vec4(scFinite(light * (scale * scExposure)), 1.0);
}
