// Adds the light of the atmosphere to a slice of air. `screen` has the fog's, if there is any.
#include "../air/froxel.glsl"
#include "scattering.glsl"

uniform vec3 sunLight;
uniform bool hasFog;
// The nearest air has no light, or indoors it would be sunlit through the roof.
const float UNLIT_METRES = 30.0;

vec3 clarityAt(float kilometres) {
  vec3 depth = vec3(0.0);
  for (int i = 0; i < 6; i++) {
    vec2 densities = exp(-heightAt(rayDirection, kilometres * (float(i) + 0.5) / 6.0) / SCALE_HEIGHTS);
    depth += RAYLEIGH * densities.x + MIE * haze * densities.y;
  }
  return exp(-depth * kilometres / 6.0);
}

vec4 pixel(vec2 uv) {
  findFroxel(uv);
  float near = 0.001 * max(scDistanceOfSlice(slice), UNLIT_METRES);
  float far = 0.001 * max(scDistanceOfSlice(slice + 1.0), UNLIT_METRES);
  vec3 extinction;
  vec3 own = lightOfAir(rayDirection, 0.5 * (near + far), extinction);
  vec3 clarity = clarityAt(far);
  vec4 fog = hasFog ? texelFetch(scScreen, ivec2(gl_FragCoord.xy), 0) : vec4(0.0, 0.0, 0.0, 1.0);
  vec3 light = sunLight * own * max(clarityAt(near) - clarity, 0.0);
  return vec4(fog.rgb + fog.a * scFinite(light), fog.a * dot(clarity, vec3(1.0 / 3.0)));
}
