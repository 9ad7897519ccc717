// One face of an environment as a surface of some roughness mirrors it, seen head on (Karis 2013). Each sample
// reads the mipmap whose texels are as large as its share of the lobe (Křivánek and Colbert 2008).

uniform int face;
uniform float roughness;
uniform int samples;
uniform samplerCube cube;

vec4 pixel(vec2 uv) {
  vec3 normal = normalize(scCubePoint(face, uv));
  if (roughness == 0.0) return textureLod(cube, normal, 0.0);
  vec3 tangent = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
  mat3 axes = mat3(tangent, cross(normal, tangent), normal);
  float alpha2 = roughness * roughness * roughness * roughness;
  float size = float(textureSize(cube, 0).x);
  float texelAngle = 4.0 * SC_PI / (6.0 * size * size);

  vec4 sum = vec4(0.0);
  for (int i = 0; i < samples; i++) {
    float share = (float(i) + 0.5) / float(samples);
    float cosine2 = (1.0 - share) / (1.0 + (alpha2 - 1.0) * share);
    // The golden angle spreads any number of samples evenly.
    float turn = 2.0 * SC_PI * fract(0.61803399 * float(i));
    vec3 halfway = vec3(sqrt(max(1.0 - cosine2, 0.0)) * vec2(cos(turn), sin(turn)), sqrt(cosine2));
    vec3 light = 2.0 * halfway.z * halfway - vec3(0.0, 0.0, 1.0);
    if (light.z <= 0.0) continue;
    float width = cosine2 * (alpha2 - 1.0) + 1.0;
    float density = alpha2 / (4.0 * SC_PI * width * width);
    float level = 0.5 * log2(1.0 / (float(samples) * density * texelAngle)) + 0.5;
    sum += light.z * vec4(textureLod(cube, axes * light, level).rgb, 1.0);
  }
  return sum / sum.a;
}
