#include "../screen/pixel.glsl"
#include "sky-table.glsl"

uniform vec3 sunLight;

vec4 pixel(vec2 uv) {
  float below = 2.0 * uv.y - 1.0;
  float horizon = horizonAngle();
  float fromZenith = horizon + below * below * (below < 0.0 ? topAngle() - horizon : SC_PI - horizon);
  float around = SC_PI * uv.x * uv.x;
  vec2 bearing = cos(around) * sunBearing() + sin(around) * vec2(-sunBearing().y, sunBearing().x);
  vec4 sky = skyLight(vec3(sin(fromZenith) * bearing, cos(fromZenith)).xzy, 28);
  return vec4(scFinite(sunLight * sky.rgb), sky.a);
}
