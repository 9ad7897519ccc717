// The light that arrives at a point, from the eight probes around it (after Majercik and others 2019).
//
// A probe's light is four texels. The first has its offset in its cell, its tag, its mean light, and how much sky it sees. The others
// have the harmonics of red, green and blue, as shares of the mean.
//
// Its sight is a grid of directions. Each cell holds the planes that the rays at its four corners hit. A point behind all four is
// hidden, however thin the wall, which the usual moments of depth cannot promise.
#include "layout.glsl"

#define SC_PROBES

uniform isampler2D scProbes;

// The results. Where no probe is ready, the light is left to the open sky.
vec3 scProbedIrradiance;
vec3 scProbedRadiance;
float scProbedSky;
float scUnprobed;

// The share of the four planes that a point is in front of. Each has an octahedral normal of 20 bits, and a distance along that of 12.
float scSightOf(int probe, vec3 toPoint) {
  vec2 place = min((0.5 + 0.5 * scToOctahedron(toPoint)) * 9.0, 8.999);
  ivec4 planes = texelFetch(scProbes, scTileOf(SC_SIGHT_TILES, probe) + ivec2(place), 0);
  vec4 u = vec4(planes & 1023) / 511.0 - 1.0;
  vec4 v = vec4(planes >> 10 & 1023) / 511.0 - 1.0;
  vec4 y = 1.0 - abs(u) - abs(v);
  vec4 along = (u + min(y, 0.0) * sign(u)) * toPoint.x + y * toPoint.y + (v + min(y, 0.0) * sign(v)) * toPoint.z;
  vec4 inFront = clamp(1.0 + 100.0 * (vec4(planes >> 20 & 4095) * (SC_SIGHT_RANGE / 4095.0) - along), 0.0, 1.0);
  vec2 share = fract(place);
  return mix(mix(inFront.x, inFront.y, share.x), mix(inFront.z, inFront.w, share.x), share.y);
}

// How much a cascade counts at a point. It fades out towards its edges, and the coarsest reaches for ever.
float scFadeOf(int cascade, vec3 position) {
  vec3 fromMiddle = abs(position * scProbeSpaces[cascade].w + scProbeSpaces[cascade].xyz - scProbeMiddles[cascade].xyz);
  return cascade < scCascadeCount.x - 1 ? min(1.0 - scLargest((fromMiddle - vec3(6.5, 3.0, 6.5)) / vec3(1.2, 0.7, 1.2)), 1.0) : 1.0;
}

// The weighted sums over one cascade's probes.
vec3 scIrradianceSum;
vec4 scRadianceAndSkySum;
float scWeightSum;

void scAddProbe(ivec2 tile, ivec4 header, float weight, mat2x4 lobes, mat2x4 mirrored) {
  mat2x4 red = scUnpackHarmonics(texelFetch(scProbes, tile + ivec2(1, 0), 0));
  mat2x4 green = scUnpackHarmonics(texelFetch(scProbes, tile + ivec2(0, 1), 0));
  mat2x4 blue = scUnpackHarmonics(texelFetch(scProbes, tile + 1, 0));
  mat3x4 first = mat3x4(red[0], green[0], blue[0]);
  mat3x4 second = mat3x4(red[1], green[1], blue[1]);
  vec3 mean = weight * scUnpackLight(header.z);
  vec4 sky = vec4(ivec4(header.w << 24, header.w << 16, header.w << 8, header.w) >> 24) / 127.0;
  scIrradianceSum += mean * max(1.0 + lobes[0] * first + lobes[1] * second, 0.0);
  scRadianceAndSkySum.rgb += mean * max(1.0 + mirrored[0] * first + mirrored[1] * second, 0.0);
  scRadianceAndSkySum.a += weight * (sky.w + dot(sky.xyz, mirrored[0].xyz));
  scWeightSum += weight;
}

// Fills the sums from the eight probes around a point, and returns the share of them that has been traced.
float scSumCascade(int cascade, vec3 position, vec3 normal, vec3 toSeer, mat2x4 lobes, mat2x4 mirrored) {
  vec3 middle = scProbeMiddles[cascade].xyz;
  vec3 point = position * scProbeSpaces[cascade].w + scProbeSpaces[cascade].xyz;
  point = clamp(point, middle - vec3(7.7, 3.7, 7.7), middle + vec3(7.7, 3.7, 7.7));
  vec3 lifted = point + 0.03 * normal + toSeer * min(0.06 * inversesqrt(dot(toSeer, toSeer) + 1e-12), 0.5);
  vec3 inCells = clamp(point + 0.2 * normal, vec3(0.0), vec3(SC_PROBE_COUNTS) - 1.001);
  ivec3 firstCell = ivec3(inCells);
  ivec4 origin = scFirstCells[cascade];
  // Integer division is slow on GPUs, and these numbers are exact as floats.
  ivec3 firstSlot = ivec3(mod(vec3(origin.xyz + firstCell) + 0.5, vec3(SC_PROBE_COUNTS)));

  scIrradianceSum = vec3(0.0);
  scRadianceAndSkySum = vec4(0.0);
  scWeightSum = 0.0;
  float ready = 0.0;
  int corner = min(scCascadeCount.x, 0);
  do {
    ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
    ivec3 slot = firstSlot + side;
    slot -= SC_PROBE_COUNTS * ivec3(equal(slot, SC_PROBE_COUNTS));
    int probe = (origin.w & 0xffffff) + slot.x + SC_PROBE_COUNTS.x * (slot.y + SC_PROBE_COUNTS.y * slot.z);
    ivec2 tile = scTileOf(SC_LIGHT_TILES, probe);
    ivec4 header = texelFetch(scProbes, tile, 0);
    vec3 nearness = 1.0 - abs(vec3(firstCell + side) - inCells);
    float weight = header.y == scTagAt(origin, firstCell + side) ? nearness.x * nearness.y * nearness.z : 0.0;
    ready += weight;
    vec3 toPoint = lifted - vec3(firstCell + side) - scUnpackOffset(header.x);
    weight *= smoothstep(-0.05, 0.25, -dot(scUnit(toPoint), normal));
    if (weight > 0.0 && (header.x & SC_PROBE_IS_OPEN) != 0) {
      // A twelfth power lets a probe that sees the point clearly outweigh any that sees it round a corner.
      float sight = scSightOf(probe, toPoint);
      sight *= sight * sight;
      sight *= sight;
      scAddProbe(tile, header, weight * sight * sight, lobes, mirrored);
    }
  } while (++corner < 8);
  return ready;
}

// `seer` is a place from which the point is seen. `lobes` are the harmonics for irradiance, and `mirrored` those for radiance.
void scGatherProbes(vec3 position, vec3 normal, vec3 seer, mat2x4 lobes, mat2x4 mirrored) {
  scProbedIrradiance = scProbedRadiance = vec3(0.0);
  scProbedSky = 0.0;
  scUnprobed = 1.0;
  if (scCascadeCount.x == 0) return;
  int cascade = -1;
  int attempts = 0;
  float retreat = 0.5;
  do {
    float fade;
    do fade = scFadeOf(++cascade, position);
    while (fade <= 0.0);
    vec3 toSeer = (seer - position) * scProbeSpaces[cascade].w;
    float ready = scSumCascade(cascade, position, normal, toSeer, lobes, mirrored);
    float confidence = smoothstep(0.0, 2e-3, scWeightSum);
    float taken = scUnprobed * fade * min(1.01 * ready, 1.0) * confidence;
    scUnprobed -= taken;
    taken /= max(scWeightSum, 1e-30);
    scProbedIrradiance += taken * scIrradianceSum;
    scProbedRadiance += taken * scRadianceAndSkySum.rgb;
    scProbedSky += taken * scRadianceAndSkySum.a;
    if (confidence < 1.0 && ready >= 0.5) {
      // No probe sees the point. The way to where it is seen from is clear, so a point on that stands in, and lets no light through a wall.
      position = mix(position, seer, min(retreat / (length(toSeer) + 1e-6), 0.6));
      retreat *= 2.5;
      cascade = -1;
    }
    if (++attempts == 8) scUnprobed = 0.0;
  } while (scUnprobed >= 0.002 && cascade < scCascadeCount.x - 1);
}

// The cosine lobe scales the bands by these (Ramamoorthi and Hanrahan 2001).
mat2x4 scCosineLobe(vec3 normal) {
  mat2x4 harmonics = scHarmonics(normal);
  return mat2x4(harmonics[0] * vec4(vec3(2.0 / 3.0), 0.25), 0.25 * harmonics[1]);
}

// For a point relative to the eye.
void scReadProbes(vec3 position, vec3 smoothNormal, vec3 normal, vec3 towardsEye, float roughness) {
  float alpha = roughness * roughness;
  mat2x4 mirrored = scHarmonics(scUnit(mix(reflect(-towardsEye, normal), normal, alpha * alpha)));
  // Even a mirror's bands are damped, or a bright window would ring.
  vec2 bands = mix(vec2(0.95, 0.7), vec2(2.0 / 3.0, 0.25), roughness);
  mirrored = mat2x4(mirrored[0] * bands.xxxy, mirrored[1] * bands.y);
  scGatherProbes(position, smoothNormal, position + length(position) * towardsEye, scCosineLobe(normal), mirrored);
}

vec3 scIrradianceFromProbes(vec3 ofOpenSky) {
  return scProbedIrradiance + scUnprobed * ofOpenSky;
}

// Probes hold only a blur. Where a smooth surface mirrors the open sky, that is sharper.
vec3 scRadianceFromProbes(vec3 ofOpenSky, float roughness) {
  float probed = 1.0 - scUnprobed;
  float isSky = smoothstep(0.4, 0.75, scProbedSky / max(probed, 1e-3)) * (1.0 - smoothstep(0.4, 0.8, roughness));
  return mix(scProbedRadiance, probed * ofOpenSky, isSky) + scUnprobed * ofOpenSky;
}
