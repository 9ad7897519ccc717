#include "../prepass/g-buffer.glsl"

// The unit world normal of the nearest opaque surface, or zero.
vec3 screenNormal(vec2 uv) {
  return scSurfaceAt(scPixelAt(uv)).xyz;
}
