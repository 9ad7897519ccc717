// A bilateral blur of the estimate along one axis, over texels of the same surface. The last pass also applies the result.

uniform sampler2D estimate;
// Across, down, and across again, to smooth the streaks that the second leaves beside edges.
uniform int pass;
uniform float intensity;

// A texel beyond the image's edge is replaced by the nearest one with the same place in the estimate's 4 x 4 pattern.
ivec2 keptInside(ivec2 texel) {
  ivec2 last = (ivec2(scSceneSize) - 1) / 2;
  texel = max(texel, texel & 3);
  return max(min(texel, last - ((last - texel) & 3)), 0);
}

vec4 darkened(ivec2 texel, float open) {
  // Screen-space AO misses hidden occluders, so it is too weak. The exponent makes up for that.
  vec2 light = pow(vec2(clamp(open, 1e-4, 1.0), SC_GROOVE_LIGHT), vec2(1.5 * max(intensity, 0.0)));
  return light.xxxy * texelFetch(scScreen, texel, 0);
}

vec4 pixel(vec2 uv) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  if (texelFetch(scDepth, 2 * texel, 0).r == 0.0) return pass == 2 ? darkened(texel, 1.0) : vec4(1.0);
  vec3 position = scViewPositionAt(2 * texel);
  vec3 normal = scNormalFromDepth(2 * texel, position);
  if (normal == vec3(0.0)) normal.z = 1.0;
  vec4 own = texelFetch(estimate, texel, 0);
  // A box of 4 texels cancels the pattern. It is spread further where the samples were sparse.
  float edge = 2.0 + clamp(own.g * (pass == 2 ? 0.0 : 18.0), 1.0, 4.0);
  ivec2 way = pass == 1 ? ivec2(0, 1) : ivec2(1, 0);
  vec2 around = 1e-4 * vec2(own.r, 1.0);
  vec2 facingAlike = around;
  for (int i = 1 - int(ceil(edge)); float(i) < edge; i++) {
    ivec2 there = keptInside(texel + i * way);
    float weight = min(edge - abs(float(i)), min(2.0 * edge - 4.0, 4.0));
    vec3 point = scViewPositionAt(2 * there);
    float isInPlane = min(2.0 * scSameSurface(position, normal, point), 1.0);
    float isBeside = abs(i) > 3 ? 0.0 : scSameSurface(position, vec3(0.0, 0.0, 1.0), point);
    vec4 other = texelFetch(estimate, there, 0);
    float isAlike = 1.0 - smoothstep(0.1, 0.25, distance(other.ba, own.ba));
    around += weight * max(isInPlane, isBeside) * vec2(other.r, 1.0);
    facingAlike += weight * isInPlane * isAlike * vec2(other.r, 1.0);
  }
  // A bevel or seam lies almost in the plane of its face. The face's texels exclude it by its normal, while
  // its own few texels average over the face too.
  float isFace = smoothstep(0.35, 0.7, facingAlike.y / around.y);
  float open = mix(around.x / around.y, facingAlike.x / facingAlike.y, isFace);
  if (pass < 2) return vec4(open, own.gba);
  return darkened(texel, open);
}
