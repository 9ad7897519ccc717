// Ground-truth ambient occlusion (Jimenez et al. 2016), for every second pixel of every second row.

const int SLICES = 3;
const int STEPS = 6;
// The radius on screen, in fractions of the view's height. The least applies only if none is given.
const float LEAST_SPAN = 0.02;
const float MOST_SPAN = 0.3;

// In metres, or 0 to choose one.
uniform float radius;

// The cosine-weighted light that comes from between the view direction and the angle `horizon`.
float arc(float horizon, float normalAngle) {
  return cos(normalAngle) + 2.0 * horizon * sin(normalAngle) - cos(2.0 * horizon - normalAngle);
}

bool liesBetweenNearer(ivec2 here, ivec2 way) {
  float depth = scDepthAt(here);
  return max(scDepthAt(here - way), scDepthAt(here + way)) < depth - scPixelSize(depth);
}

vec4 pixel(vec2 uv) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  ivec2 here = 2 * texel;
  if (texelFetch(scDepth, here, 0).r == 0.0) return vec4(1.0);
  vec3 position = scViewPositionAt(here);
  vec3 towardsEye = scOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-position);
  vec3 normal = scNormalFromDepth(here, position);
  // Of the slivers too thin to have a normal, only a groove is darkened, and not a wire or the horizon.
  if (normal == vec3(0.0)) {
    if (!liesBetweenNearer(here, ivec2(2, 0)) && !liesBetweenNearer(here, ivec2(0, 2))) return vec4(1.0);
    normal = towardsEye;
  }
  float pixelSize = scPixelSize(-position.z);
  float viewHeight = pixelSize * view.size.y;
  float reach = min(radius > 0.0 ? radius : max(1.0, LEAST_SPAN * viewHeight), MOST_SPAN * viewHeight);

  // Each texel of a 4 x 4 block has its own turn and start, which the blur then averages exactly.
  ivec2 cell = texel & 3;
  float turn = (float(((cell.x + cell.y) & 3) * 4 + cell.x) + 0.5) / 16.0;
  float start = (float(((cell.y - cell.x) & 3) * 4 + cell.y) + 0.5) / 16.0;

  float open = 0.0;
  float whole = 0.0;
  for (int slice = 0; slice < SLICES; slice++) {
    float angle = SC_PI * (float(slice) + turn) / float(SLICES);
    vec2 way = vec2(cos(angle), sin(angle));
    vec3 sideways = vec3(way.x, -way.y, 0.0);
    sideways = normalize(sideways - towardsEye * dot(sideways, towardsEye));
    vec2 normalInSlice = vec2(max(dot(normal, towardsEye), 1e-4), dot(normal, sideways));
    float weight = length(normalInSlice);

    for (float side = -1.0; side < 2.0; side += 2.0) {
      float normalAngle = atan(side * normalInSlice.y, normalInSlice.x);
      float lowest = -sin(normalAngle);
      float highest = lowest;
      for (int i = 0; i < STEPS; i++) {
        float share = (float(i) + start) / float(STEPS);
        ivec2 there = here + ivec2(round(side * way * (1.5 + share * share * reach / pixelSize)));
        if (any(lessThan(there, ivec2(0))) || any(greaterThanEqual(there, ivec2(view.size)))) break;
        vec3 offset = scViewPositionAt(there) - position;
        float range = length(offset);
        // What barely leaves the surface's own plane hides nothing, and nor does what is far from it.
        float rises = clamp(dot(offset, normal) / range * 10.0 - 0.5, 0.0, 1.0);
        float isNear = clamp(2.5 - 2.5 * range / reach, 0.0, 1.0);
        highest = max(highest, mix(lowest, dot(offset, towardsEye) / range, rises * isNear));
      }
      open += weight * arc(acos(clamp(highest, -1.0, 1.0)), normalAngle);
      whole += weight * arc(normalAngle + 0.5 * SC_PI, normalAngle);
    }
  }
  return vec4(vec3(open / whole), 1.0);
}
