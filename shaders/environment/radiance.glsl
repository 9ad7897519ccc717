// One face of the GGX-prefiltered environment for a roughness, with the view along the normal (Karis 2013).
//
// The lobe is summed over rings that widen outwards, each weighted by its exact share of GGX and read from
// the mipmap of its own width. Importance sampling would leave the long tail to one sample, and a bright sun
// would then haze the whole result.

uniform int face;
uniform float roughness;
uniform int rings;
uniform int spokes;
uniform samplerCube cube;

// The share of the lobe that lies within an angle of the mirror direction.
float shareWithin(float angle, float alpha) {
  float slope = tan(0.5 * angle);
  return slope * slope / (alpha * alpha + slope * slope);
}

vec4 pixel(vec2 uv) {
  vec3 normal = normalize(scCubePoint(face, uv));
  if (roughness == 0.0) return textureLod(cube, normal, 0.0);
  vec3 tangent = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
  mat3 axes = mat3(tangent, cross(normal, tangent), normal);
  float alpha = roughness * roughness;
  float core = 2.0 * alpha;
  float stride = asinh(0.5 * SC_PI / core) / float(rings);
  float texelAngle = 1.6 / float(textureSize(cube, 0).x);

  vec4 sum = vec4(0.0);
  for (int ring = 0; ring < rings; ring++) {
    float inner = core * sinh(stride * float(ring));
    float outer = core * sinh(stride * float(ring + 1));
    float angle = core * sinh(stride * (float(ring) + 0.5));
    float weight = (shareWithin(outer, alpha) - shareWithin(inner, alpha)) * cos(angle);
    float level = log2(max(outer - inner, 2.0 * SC_PI * sin(angle) / float(spokes)) / texelAngle);
    for (int spoke = 0; spoke < spokes; spoke++) {
      float turn = 2.0 * SC_PI * (float(spoke) + 0.5 * float(ring)) / float(spokes);
      vec3 direction = axes * vec3(sin(angle) * vec2(cos(turn), sin(turn)), cos(angle));
      sum += weight * vec4(textureLod(cube, direction, level).rgb, 1.0);
    }
  }
  return sum / sum.a;
}
