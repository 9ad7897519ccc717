// The scene as it is reflected: without the lamps of billboard lights, which have reflections of their own.
#include "../screen/pixel.glsl"
#include "../common/table.glsl"

uniform isampler2D bulbs;
uniform int bulbCount;

// A lamp's mesh is often larger than its light's radius.
const float BULB_MARGIN = 2.0;

vec4 pixel(vec2 uv) {
  vec4 light = scReadLight(uv);
  if (scLargest(light.rgb) < 0.5) return light;
  vec3 position = mat3(scEyeRight, scEyeUp, scEyeBack) * scViewPositionAt(scPixelAt(uv));
  for (int bulb = 0; bulb < bulbCount; bulb++) {
    float radius = BULB_MARGIN * max(scTableFloats(bulbs, 6 * bulb + 1).w, 0.1);
    if (distance(position, scTableFloats(bulbs, 6 * bulb).xyz) < radius) return vec4(0.0, 0.0, 0.0, light.a);
  }
  return light;
}
