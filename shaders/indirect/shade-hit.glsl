// The light at the end of a ray, and how rays are aimed at glowing meshes.
#include "trace.glsl"

uniform sampler2DArray scThumbnails;
uniform samplerCube scSky;

vec3 skyLight(vec3 direction) {
  // This level is about as blurred as rays are apart.
  return ambientAndReach.rgb + sky.x * textureLod(scSky, scUnturned(direction, sky.yz), 3.0).rgb;
}

void readHit(out vec3 albedo, out vec3 glow) {
  ivec4 record = scTableInts(scInstances, hitInstance + 3);
  int look = scTableInts(scShapes, hitTriangle + 1).w;
  vec2 uv = unpackUnorm2x16(uint(scTableInts(scShapes, hitTriangle).w));
  float level = float(look >> 24);
  albedo = unpackColor(record.w) * unpackColor(look) * textureLod(scThumbnails, vec3(uv, record.z >> 8 & 255), level).rgb;
  glow = scTableFloats(scInstances, hitInstance + 4).rgb * textureLod(scThumbnails, vec3(uv, record.z >> 16), level).rgb;
}

// Picks one sun or one lamp, each as likely as it is bright at the point. Gives the lux of them all, as that one would have it, and the
// way and distance to it. The distance is 0 if it has no shadows. `footprint` is the width that the point stands for.
vec3 pickLight(bool wantsSun, vec3 position, vec3 normal, float footprint, float random, out vec4 way) {
  vec3 picked = vec3(0.0);
  float total = 0.0;
  way = vec4(0.0);
  for (int i = 0; i < counts.x; i++) {
    vec4 placeAndReach = lights[3 * i];
    vec4 cone = lights[3 * i + 2];
    if ((placeAndReach.w == 0.0) != wantsSun) continue;
    vec3 toLight = wantsSun ? -cone.xyz : placeAndReach.xyz - position;
    float distance2 = dot(toLight, toLight);
    vec3 towards = scUnit(toLight);
    float share = clamp(cone.w - dot(cone.xyz, towards), 0.0, 1.0);
    float rangeShare2 = min(distance2 * placeAndReach.w, 1.0);
    float falloff = wantsSun ? 1.0 : share * share * (1.0 - rangeShare2 * rangeShare2) / max(distance2, footprint * footprint);
    vec3 lux = lights[3 * i + 1].rgb * falloff * max(dot(normal, towards), 0.0);
    float strength = scLargest(lux);
    if (strength <= 0.0) continue;
    total += strength;
    float chance = strength / total;
    if (random < chance) {
      picked = lux / strength;
      way = vec4(towards, lights[3 * i + 1].w * (wantsSun ? 4.0 * ambientAndReach.w : 0.98 * sqrt(distance2)));
    }
    random = random < chance ? random / chance : (random - chance) / (1.0 - chance);
  }
  return picked * total;
}

float importanceOf(int emitter, vec3 origin) {
  vec4 sphere = emitters[2 * emitter];
  return emitters[2 * emitter + 1].x / max(dot(sphere.xyz - origin, sphere.xyz - origin), sphere.w * sphere.w);
}

float totalImportance(vec3 origin) {
  float total = 0.0;
  for (int emitter = 0; emitter < counts.y; emitter++) total += importanceOf(emitter, origin);
  return total;
}

// Towards a point in the box of one of the glowing meshes, each of which gets rays by its importance.
vec3 towardsEmitter(int ray, vec3 origin) {
  float left = totalImportance(origin) * (float(ray) + 0.5) / float(EMITTER_RAYS);
  int emitter = 0;
  for (; emitter < counts.y - 1; emitter++) {
    left -= importanceOf(emitter, origin);
    if (left <= 0.0) break;
  }
  mat3x4 intoBox = intoBoxOf(int(emitters[2 * emitter + 1].y));
  vec3 inBox = fract(hash(scTagOf(scCell.w, scCell.xyz)) + float(ray) * vec3(0.8191725, 0.6710436, 0.5497005));
  return scUnit((inBox - vec4(origin, 1.0) * intoBox) * inverse(mat3(intoBox)));
}

// The weight of a ray's glow, where one of the rays for light has 1. Both kinds of ray find glowing meshes, and share them by the
// balance heuristic (Veach 1995).
float glowWeight(vec3 origin, vec3 direction) {
  float density = 0.0;
  for (int emitter = 0; emitter < counts.y; emitter++) {
    mat3x4 intoBox = intoBoxOf(int(emitters[2 * emitter + 1].y));
    vec3 inverse = inverseOf(vec4(direction, 0.0) * intoBox);
    vec3 low = -(vec4(origin, 1.0) * intoBox) * inverse;
    float enters = max(scLargest(min(low, low + inverse)), 0.0);
    float leaves = max(-scLargest(-max(low, low + inverse)), enters);
    float volume = (leaves - enters) * (leaves * leaves + leaves * enters + enters * enters) / 3.0;
    density += leaves > enters ? importanceOf(emitter, origin) * volume * abs(determinant(mat3(intoBox))) : 0.0;
  }
  return 1.0 / (1.0 + 4.0 * SC_PI * float(EMITTER_RAYS) / float(LIGHT_RAYS) * density / max(totalImportance(origin), 1e-30));
}
