// Blends this frame's samples into the history (Karis 2014). History is dropped where its surface was hidden, and is otherwise
// clipped to the colours around the pixel (Salvi 2016), which also serves for shadows and for what blends.
#include "../screen/pixel.glsl"
#include "motion.glsl"

uniform sampler2D solids;
uniform sampler2D history;
uniform sampler2D motions;
uniform sampler2D pastMotions;
uniform sampler2D nearnesses;
uniform sampler2D pastNearnesses;
uniform bool hasHistory;
uniform vec2 pastSceneSize;

// The share of a pixel that a sample at its very centre replaces.
const float RENEWAL = 0.16;

// Luma and chroma of light that is compressed, so that one bright sample does not outweigh the rest.
vec4 compress(vec4 light) {
  vec3 c = light.rgb / (1.0 + scLargest(light.rgb));
  return vec4(dot(c, vec3(0.25, 0.5, 0.25)), 0.5 * (c.r - c.b), dot(c, vec3(-0.25, 0.5, -0.25)), light.a);
}

vec4 expand(vec4 color) {
  vec3 c = max(color.x + vec3(color.y - color.z, color.z, -color.y - color.z), 0.0);
  return vec4(c / max(1.0 - scLargest(c), 1e-4), color.a);
}

// Catmull-Rom in five bilinear taps. Plain filtering would blur the history more in each frame that it moves.
vec4 readHistory(vec2 uv) {
  vec2 size = vec2(textureSize(history, 0));
  vec2 middle = floor(uv * size - 0.5) + 0.5;
  vec2 f = uv * size - middle;
  vec2 before = f * (-0.5 + f * (1.0 - 0.5 * f));
  vec2 after = f * f * (0.5 * f - 0.5);
  vec2 inner = 1.0 - before - after;
  vec2 at = middle + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
  vec4 sum = inner.x * inner.y * compress(textureLod(history, at / size, 0.0));
  sum += before.x * inner.y * compress(textureLod(history, vec2(middle.x - 1.0, at.y) / size, 0.0));
  sum += after.x * inner.y * compress(textureLod(history, vec2(middle.x + 2.0, at.y) / size, 0.0));
  sum += inner.x * before.y * compress(textureLod(history, vec2(at.x, middle.y - 1.0) / size, 0.0));
  sum += inner.x * after.y * compress(textureLod(history, vec2(at.x, middle.y + 2.0) / size, 0.0));
  return sum / (inner.x + inner.y - inner.x * inner.y);
}

vec2 motionAt(sampler2D image, ivec2 texel) {
  return SC_FASTEST * (2.0 * scUnpackPair(texelFetch(image, texel, 0)) - 1.0);
}

// Whether the history at a place shows something nearer than the surface that is there now. A thin thing that keeps
// its place on the surface does not count, since jitter hits it only in some frames.
bool wasHidden(vec2 uv, float nearness, vec2 motion) {
  int covered = 0;
  for (int i = 0; i < 5; i++) {
    ivec2 corner = i < 4 ? 2 * ivec2(i & 1, i >> 1) - 1 : ivec2(0);
    ivec2 texel = clamp(ivec2(uv * pastSceneSize) + corner, ivec2(0), ivec2(pastSceneSize) - 1);
    if (scUnpackPair(texelFetch(pastNearnesses, texel, 0)).x <= nearness + 0.001) continue;
    if (length((motionAt(pastMotions, texel) - motion) * scSceneSize) > 0.75) return true;
    covered++;
  }
  return covered == 5;
}

vec4 pixel(vec2 uv) {
  // Jitter turns the camera, so it moves the edges of the view a little more than its middle.
  vec3 point = mat3(scEyeRight, scEyeUp, scEyeBack) * scViewPosition(uv * scSceneSize, 1.0);
  vec2 steadyUv = scUvOf(scToView * vec4(point, 1.0));
  vec2 place = (uv + scUvOf(scViewProjection * vec4(point, 1.0)) - steadyUv) * scSceneSize;
  vec2 upscale = view.size / scSceneSize;

  vec4 sum = vec4(0.0), sharp = vec4(0.0), mean = vec4(0.0), squares = vec4(0.0);
  vec4 least = vec4(1e9), most = vec4(-1e9);
  vec2 weights = vec2(0.0);
  vec2 nearness = vec2(0.0);
  ivec2 nearest;
  // How much has been drawn over the solids here, whose motion may be another.
  float overlay = 0.0;
  for (int i = 0; i < 9; i++) {
    ivec2 texel = clamp(ivec2(place) + ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), ivec2(scSceneSize) - 1);
    vec4 color = compress(scFiniteLight(texelFetch(scScreen, texel, 0)));
    vec2 away = vec2(texel) + 0.5 - place;
    vec2 weight = exp(-4.0 * vec2(dot(away, away), dot(away * upscale, away * upscale)));
    sum += weight.x * color;
    sharp += weight.y * color;
    weights += weight;
    mean += color / 9.0;
    squares += color * color / 9.0;
    overlay = max(overlay, min(8.0 * weight.x, 1.0) * distance(color.xyz, compress(scFiniteLight(texelFetch(solids, texel, 0))).xyz));
    least = min(least, color);
    most = max(most, color);
    // An edge moves with the nearer of its two sides.
    vec2 own = scUnpackPair(texelFetch(nearnesses, texel, 0));
    if (own.x <= nearness.x) continue;
    nearness = own;
    nearest = texel;
  }

  vec2 motion = scOrthographic ? vec2(0.0) : steadyUv - scUvOf(scToPastView * vec4(point, 0.0));
  if (nearness.x > 0.0) motion = motionAt(motions, nearest);
  vec2 pastUv = uv - motion;
  bool isLost = any(greaterThan(abs(vec4(pastUv - 0.5, motion)), vec4(0.5, 0.5, vec2(0.999 * SC_FASTEST))));
  if (!hasHistory || isLost || wasHidden(pastUv, nearness.y, motion)) return expand(sum / weights.x);

  // What stands still may keep any colour that is around it, so that thin things do not flicker.
  float speed = min(length(motion * view.size), 1.0);
  float doubt = smoothstep(0.02, 0.15, overlay);
  vec4 reach = mix(2.5, 1.0, max(speed, doubt)) * sqrt(max(squares - mean * mean, 0.0));
  vec4 past = clamp(clamp(readHistory(pastUv), mean - reach, mean + reach), least, most);
  vec4 gathered = mix(past, sharp / max(weights.y, 1e-30), min(RENEWAL * (1.0 + speed) * weights.y, 1.0));
  return expand(mix(gathered, sum / weights.x, doubt * mix(0.2, 0.9, speed)));
}
