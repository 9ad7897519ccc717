// Ground-truth ambient occlusion (Jimenez et al. 2016), for every second pixel of every second row.

const int SLICES = 3;
// Steps are about this many pixels apart on average, so that a thin thing far from the pixel is not missed.
const float STEP_SPAN = 4.0;
const float LEAST_STEPS = 5.0;
const float MOST_STEPS = 8.0;
const vec4 CLOSING_IN = vec4(-0.5, 0.5, -0.25, 0.25);
// The radius on screen, in fractions of the view's height. The least applies only if none is given.
const float LEAST_SPAN = 0.02;
const float MOST_SPAN = 0.3;
const float GOLDEN_RATIO = 0.618034;

// In metres, or 0 to choose one.
uniform float radius;

// The point whose occlusion is estimated.
ivec2 sitePixel;
vec3 sitePosition;
vec3 siteTowardsEye;
vec3 siteNormal;
float siteReach;
float siteReachInPixels;

// The cosine-weighted visibility of the arc between the view direction and the angle `horizon`.
float arc(float horizon, float normalAngle) {
  return cos(normalAngle) + 2.0 * horizon * sin(normalAngle) - cos(2.0 * horizon - normalAngle);
}

// The horizon cosine of the sample `share` of the way out along `way`, or `lowest` if that sample occludes nothing.
float heightAt(vec2 way, float share, float lowest) {
  ivec2 there = sitePixel + ivec2(round(way * (1.0 + share * sqrt(abs(share)) * siteReachInPixels)));
  if (share < 0.0 || any(lessThan(there, ivec2(0))) || any(greaterThanEqual(there, ivec2(scSceneSize)))) return lowest;
  vec3 offset = scViewPositionAt(there) - sitePosition;
  float range = length(offset);
  // Samples that are barely above the surface's plane, or far from the point, do not occlude.
  float rises = clamp(dot(offset, siteNormal) / range * 10.0 - 0.5, 0.0, 1.0);
  float isNear = clamp(2.5 - 2.5 * range / siteReach, 0.0, 1.0);
  return mix(lowest, dot(offset, siteTowardsEye) / range, rises * isNear);
}

// The horizon angle along `way`, from the view direction.
float horizonAlong(vec2 way, float start, float lowest) {
  float steps = clamp(siteReachInPixels / STEP_SPAN, LEAST_STEPS, MOST_STEPS);
  vec2 highest = vec2(lowest + 1e-5, -1.0);
  for (float i = start; i < steps; i++) {
    float height = heightAt(way, i / steps, lowest);
    if (height > highest.x) highest = vec2(height, i);
  }
  if (highest.y < 0.0) return acos(clamp(lowest, -1.0, 1.0));
  // Refining around the highest sample makes the horizon nearly independent of the step offsets, which
  // removes most of the noise.
  for (int i = 0; i < 4; i++) {
    float place = highest.y + CLOSING_IN[i];
    float height = heightAt(way, place / steps, lowest);
    if (height > highest.x) highest = vec2(height, place);
  }
  return acos(clamp(highest.x, -1.0, 1.0));
}

// The visibility in one slice of the hemisphere, and what it would be with no occluders.
vec2 slice(vec2 way, float start) {
  vec3 sideways = vec3(way.x, -way.y, 0.0);
  sideways = scUnit(sideways - siteTowardsEye * dot(sideways, siteTowardsEye));
  vec2 normal = vec2(max(dot(siteNormal, siteTowardsEye), 1e-4), dot(siteNormal, sideways));
  vec2 light = vec2(0.0);
  for (float side = -1.0; side < 2.0; side += 2.0) {
    // SwiftShader takes atan(-0, x) for half a turn.
    float normalAngle = atan(side * normal.y / normal.x);
    float horizon = horizonAlong(side * way, start, -sin(normalAngle));
    light += vec2(arc(horizon, normalAngle), arc(normalAngle + 0.5 * SC_PI, normalAngle));
  }
  return length(normal) * light;
}

// The blur also needs the radius on screen and the normal.
vec4 estimateOf(float light) {
  return vec4(light, siteReachInPixels / 256.0, 0.5 + 0.5 * siteNormal.xy);
}

vec4 pixel(vec2 uv) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  sitePixel = 2 * texel;
  if (texelFetch(scDepth, sitePixel, 0).r == 0.0) return vec4(1.0);
  sitePosition = scViewPositionAt(sitePixel);
  siteTowardsEye = scOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-sitePosition);
  siteNormal = scNormalFromDepth(sitePixel, sitePosition);
  float pixelSize = scPixelSize(-sitePosition.z);
  float viewHeight = pixelSize * scSceneSize.y;
  siteReach = min(radius > 0.0 ? radius : max(1.0, LEAST_SPAN * viewHeight), MOST_SPAN * viewHeight);
  siteReachInPixels = siteReach / pixelSize;

  if (siteNormal == vec3(0.0)) {
    float groove = scGrooveAt(sitePixel, sitePosition, vec3(0.0, 0.0, 1.0));
    return estimateOf(mix(1.0, SC_GROOVE_LIGHT, groove));
  }

  // Interleaved sampling: the texels of a 4 x 4 block take different directions, and the blur averages them
  // exactly. The start offsets follow the golden ratio sequence, so that the block's samples cover the disc
  // evenly.
  ivec2 cell = texel & 3;
  int turn = ((cell.x + cell.y) & 3) * 4 + cell.x;
  vec2 light = vec2(0.0);
  for (int i = 0; i < SLICES; i++) {
    float direction = float(16 * i + turn) + 0.5;
    float angle = SC_PI * direction / float(16 * SLICES);
    light += slice(vec2(cos(angle), sin(angle)), fract(GOLDEN_RATIO * direction));
  }
  return estimateOf(max(light.x / light.y, SC_GROOVE_LIGHT));
}
