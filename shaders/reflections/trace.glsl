// Follows one reflected ray for each pixel through the depth buffer. It gives the light that it finds, premultiplied by its trust in that.
#include "../screen/pixel.glsl"

const int STEPS = 40;
const int REFINEMENTS = 5;
// In metres, unless the scene is larger.
const float LONGEST_RAY = 200.0;

// A ray's ends as pixel x and y, and a measure of depth that is linear between them.
vec3 start;
vec3 end;

vec3 project(vec3 position) {
  return vec3(scPixelOf(position), scOrthographic ? -position.z : -1.0 / position.z);
}

float depthAlong(float share) {
  float measure = mix(start.z, end.z, share);
  return scOrthographic ? measure : 1.0 / measure;
}

// How far the ray is behind what the view sees there.
float gapAt(float share) {
  return depthAlong(share) - scDepthAt(ivec2(mix(start.xy, end.xy, share)));
}

// One of 16 facets of GGX's lobe, without its long tail. resolve.glsl averages them.
vec3 facetOf(vec3 normal, float roughness, ivec2 pixel) {
  float rank = scBayer(pixel);
  float around = 2.399963 * 16.0 * rank;
  float slope = roughness * roughness * sqrt(0.7 * rank / (1.0 - 0.7 * rank));
  vec3 side = scUnit(cross(normal, vec3(0.6, 0.0, 0.8) + 1e-3));
  return normalize(normal + slope * (cos(around) * side + sin(around) * cross(normal, side)));
}

vec4 pixel(vec2 uv) {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 surface = scSurfaceAt(pixel);
  if (texelFetch(scReflectance, pixel, 0).a == 0.0 || surface.w > 0.6) return vec4(0.0);
  vec3 position = scViewPositionAt(pixel);
  vec3 normal = scToViewSpace(surface.xyz);
  vec3 incoming = scOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(position);
  vec3 direction = reflect(incoming, facetOf(normal, surface.w, pixel + ivec2(scNoiseShift)));
  if (dot(direction, normal) < 0.0) direction = reflect(direction, normal);

  position += 1.5 * scPixelSize(-position.z) * normal;
  float reach = max(LONGEST_RAY, -10.0 * position.z);
  if (direction.z > 0.0) reach = min(reach, -0.95 * position.z / direction.z);
  start = project(position);
  end = project(position + reach * direction);
  vec2 way = end.xy - start.xy;
  vec2 room = mix(start.xy, scSceneSize - start.xy, step(0.0, way)) / max(abs(way), 1e-6);
  end = mix(start, end, clamp(min(room.x, room.y), 0.0, 1.0));

  float offset = scBayer(pixel.yx + ivec2(scNoiseShift));
  float before = 0.0;
  bool wasInFront = true;
  for (int i = SC_UNKNOWN_ZERO; i < STEPS; i++) {
    float share = pow((float(i) + offset) / float(STEPS), 1.5);
    bool isBehind = gapAt(share) > 0.0;
    if (isBehind && wasInFront) {
      vec2 span = vec2(before, share);
      for (int turn = SC_UNKNOWN_ZERO; turn < REFINEMENTS; turn++) {
        float middle = 0.5 * (span.x + span.y);
        span = gapAt(middle) > 0.0 ? vec2(span.x, middle) : vec2(middle, span.y);
      }
      // A ray that is still far behind has passed an edge, and goes on.
      float depth = depthAlong(span.y);
      float thickness = 2.0 * abs(depth - depthAlong(span.x)) + 0.03 * depth + 4.0 * scPixelSize(depth);
      vec2 hit = mix(start.xy, end.xy, span.y);
      vec2 inside = min(hit, scSceneSize - hit) / (0.08 * scSceneSize.y);
      // A pixel at the very edge would otherwise lose what is right beside it.
      vec2 allowed = clamp(0.25 * abs(hit - start.xy) / (0.08 * scSceneSize.y), 1e-3, 1.0);
      vec2 fade = smoothstep(0.0, 1.0, inside / allowed);
      float trust = (1.0 - smoothstep(0.5, 1.0, gapAt(span.y) / thickness)) * step(dot(scToViewSpace(scSurfaceAt(ivec2(hit)).xyz), direction), 0.1);
      if (trust > 0.0) {
        float level = log2(1.0 + 0.5 * surface.w * surface.w * distance(hit, start.xy));
        return vec4(scFinite(textureLod(scScreen, hit / scSceneSize, level).rgb), 1.0) * trust * fade.x * fade.y;
      }
    }
    wasInFront = !isBehind;
    before = share;
  }
  return vec4(0.0);
}
