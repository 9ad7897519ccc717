// A screen-space shadow: a ray from the ground to the lamp, tested against the nearest front and back faces.
#include "../common/depth.glsl"

uniform sampler2D scBackDepth;

// The march's steps in the height of the view, and the most that it takes.
const float STEPS_PER_HEIGHT = 40.0;
const int MOST_STEPS = 48;
// Depths that differ by more than this share belong to different things.
const float DEPTH_SLACK = 0.15;

struct Ray {
  vec3 from;
  vec3 lamp;
  vec3 up;
  // Whatever is within this radius of the lamp's upright is its own support, and is ignored.
  float clearance;
  // On screen: the unit direction from this pixel, and the length in pixels.
  vec2 heading;
  float pixels;
  // What changes linearly on screen, at both ends. That is 1 / depth, or depth itself if orthographic.
  vec2 ends;
};

float linearOnScreen(float depth) {
  return scOrthographic ? depth : 1.0 / depth;
}

float depthAlong(Ray ray, float along) {
  return linearOnScreen(mix(ray.ends.x, ray.ends.y, min(along / ray.pixels, 1.0)));
}

// The depths of the front and the back of what is seen `along` pixels from the start. Zeros if it can block nothing.
vec2 solidAlong(Ray ray, float along) {
  vec2 pixel = floor(gl_FragCoord.xy + along * ray.heading) + 0.5;
  vec3 front = scViewPositionAt(ivec2(pixel));
  bool isGround = dot(front - ray.from, ray.up) < scPixelSize(-front.z);
  if (isGround || -front.z >= SC_FARTHEST_DEPTH || length(cross(front - ray.lamp, ray.up)) <= ray.clearance) return vec2(0.0);

  float stored = texelFetch(scBackDepth, clamp(ivec2(pixel), ivec2(0), ivec2(view.size) - 1), 0).r;
  vec3 back = scViewPosition(pixel, scLinearDepth(pixel, stored));
  // A sheet has no back of its own. One that is under the ground, or far behind, is another thing's.
  bool isOwnBack = stored > 0.0 && back.z < front.z && back.z > 2.0 * front.z && dot(back - ray.from, ray.up) > 0.0;
  return -vec2(front.z, isOwnBack ? back.z : front.z);
}

// Whether the ray enters a solid that is seen at `along`. It may do so between two steps, so this goes to where the ray is
// as deep as the solid, and looks again.
bool entersSolid(Ray ray, float along, vec2 solid) {
  for (int i = 0; i < 4 && solid.x > 0.0; i++) {
    vec2 depths = vec2(depthAlong(ray, along - 1.5), depthAlong(ray, along + 1.5));
    if (max(depths.x, depths.y) >= solid.x && min(depths.x, depths.y) <= solid.y) return true;
    float nearest = linearOnScreen(clamp(depths.x, solid.x, solid.y));
    float share = (nearest - ray.ends.x) / (ray.ends.y - ray.ends.x);
    if (!(share > -0.01 && share < 1.0)) return false;
    // The lowest pixel or two of a wall count as ground.
    along = max(share * ray.pixels, 3.0);
    solid = solidAlong(ray, along);
  }
  return false;
}

bool isBlocked(vec3 from, vec3 lamp, vec3 up, float clearance) {
  vec3 way = lamp - from;
  vec3 end = from + way * (scOrthographic || lamp.z < 0.05 * from.z ? 1.0 : -0.95 * from.z / way.z);
  vec2 path = scPixelOf(end) - gl_FragCoord.xy;
  float pixels = max(length(path), 1e-3);
  Ray ray = Ray(from, lamp, up, clearance, path / pixels, pixels, vec2(linearOnScreen(-from.z), linearOnScreen(-end.z)));
  vec2 room = mix(gl_FragCoord.xy, view.size - gl_FragCoord.xy, step(0.0, path)) / max(abs(ray.heading), 1e-6);
  float stride = max(view.size.y / STEPS_PER_HEIGHT, 5.0);
  // Steps are counted from the lamp, so that the rays of neighbouring pixels meet the same surfaces.
  float along = mod(pixels, stride);
  for (int i = 0; i < MOST_STEPS && along < min(pixels, min(room.x, room.y)); i++, along += stride) {
    vec2 solid = solidAlong(ray, along);
    if (!entersSolid(ray, along, solid)) continue;
    // What is thinner than a step is met only by chance, and would flicker.
    vec2 beside = vec2(solidAlong(ray, along - 0.5 * stride).x, solidAlong(ray, along + 0.5 * stride).x);
    if (any(lessThan(abs(beside / solid.x - 1.0), vec2(DEPTH_SLACK)))) return true;
  }
  return false;
}
