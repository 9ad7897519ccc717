// One face of the diffuse irradiance cube. It sums every texel of a small mipmap, so it has no noise.

const int SIZE = 16;

uniform int face;
uniform samplerCube cube;

vec4 pixel(vec2 uv) {
  vec3 normal = normalize(scCubePoint(face, uv));
  float level = log2(float(textureSize(cube, 0).x / SIZE));
  vec4 sum = vec4(0.0);
  for (int texel = 0; texel < 6 * SIZE * SIZE; texel++) {
    vec3 point = scCubePoint(texel / (SIZE * SIZE), (vec2(texel % SIZE, texel / SIZE % SIZE) + 0.5) / float(SIZE));
    // The cosine, times the texel's solid angle.
    float weight = dot(point, normal) / (dot(point, point) * dot(point, point));
    if (weight > 0.0) sum += weight * vec4(textureLod(cube, point, level).rgb, 1.0);
  }
  return sum / sum.a;
}
