// Averages the estimate over its 4 x 4 pattern, taking only texels of the same surface, and darkens by it.

uniform sampler2D estimate;
uniform float intensity;

vec4 pixel(vec2 uv) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  if (texelFetch(scDepth, 2 * texel, 0).r == 0.0) return vec4(1.0);
  vec3 position = scViewPositionAt(2 * texel);
  vec3 normal = scNormalFromDepth(2 * texel, position);
  if (normal == vec3(0.0)) normal.z = 1.0;
  // At an edge the block slides inwards, and stays whole.
  ivec2 last = textureSize(estimate, 0) - 1;
  ivec2 center = min(max(texel, 2), last - 2);
  float sum = 1e-4 * texelFetch(estimate, texel, 0).r;
  float weights = 1e-4;
  for (int y = -2; y <= 2; y++) {
    for (int x = -2; x <= 2; x++) {
      ivec2 there = clamp(center + ivec2(x, y), ivec2(0), last);
      float weight = (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0);
      weight *= min(2.0 * scSameSurface(position, normal, scViewPositionAt(2 * there)), 1.0);
      sum += weight * texelFetch(estimate, there, 0).r;
      weights += weight;
    }
  }
  // The estimate sees only what the camera does, and so too little. The power makes up for that.
  float open = pow(clamp(sum / weights, 1e-4, 1.0), 1.5 * max(intensity, 0.0));
  return vec4(open * texelFetch(scScreen, texel, 0).rgb, 1.0);
}
