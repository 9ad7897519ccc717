// Whether to give the four bytes of the float, for a device that cannot draw floats.
uniform bool asBytes;

vec4 pixel(vec2 uv) {
  float depth = screenDepth(uv);
  if (!asBytes) return vec4(depth);
  return vec4((uvec4(floatBitsToUint(depth)) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}
