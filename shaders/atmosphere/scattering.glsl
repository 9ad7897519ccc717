// The Earth's air, with the coefficients of Hillaire 2020. Lengths are in kilometres, and light is for a sun of 1 lux.
// features/atmosphere/transmittance.ts has the same air.
#include "../common/math.glsl"

const float PLANET_RADIUS = 6360.0;
const float AIR_HEIGHT = 80.0;
const vec3 RAYLEIGH = vec3(0.005802, 0.013558, 0.0331);
// Per unit of haze. A tenth of what it stops is absorbed.
const float MIE = 0.02;
const vec2 SCALE_HEIGHTS = vec2(8.0, 1.2);
// The optical depth straight through the ozone, which is taken to be a thin shell.
const vec3 OZONE = vec3(0.00975, 0.0282, 0.00128);
const float OZONE_HEIGHT = 25.0;
// The night sky's own light. It is far brighter than in nature, so that a game can be played by it.
const vec3 NIGHT = vec3(0.8e-4, 1.3e-4, 2.6e-4);

uniform vec3 towardsSun;
uniform float altitude;
uniform float haze;
uniform vec3 groundAlbedo;

// The cosine from the zenith at which a ray from one height grazes a lower one.
float grazingCosine(float height, float lower) {
  return -sqrt(max((height - lower) * (2.0 * PLANET_RADIUS + height + lower), 0.0)) / (PLANET_RADIUS + height);
}

// How much of each kind of air lies on a ray to space, by Schüler's approximation of Chapman's function.
vec2 columnsOf(float height, float cosine) {
  vec2 grazing = sqrt(0.5 * SC_PI * (PLANET_RADIUS + height) / SCALE_HEIGHTS);
  vec2 upwards = SCALE_HEIGHTS * exp(-height / SCALE_HEIGHTS) * grazing / ((grazing - 1.0) * abs(cosine) + 1.0);
  if (cosine >= 0.0) return upwards;
  float lowest = max((PLANET_RADIUS + height) * sqrt(max(1.0 - cosine * cosine, 0.0)) - PLANET_RADIUS, 0.0);
  return 2.0 * SCALE_HEIGHTS * exp(-lowest / SCALE_HEIGHTS) * grazing - upwards;
}

vec3 sunlightAt(float height, float cosine) {
  vec2 columns = columnsOf(height, cosine);
  float nearest = (PLANET_RADIUS + height) / (PLANET_RADIUS + OZONE_HEIGHT);
  float squared = 1.0 - nearest * nearest * (1.0 - cosine * cosine);
  float crossings = mix(1.0, cosine < 0.0 ? 2.0 * smoothstep(-0.003, 0.0, squared) : 0.0, smoothstep(15.0, 35.0, height));
  vec3 depth = RAYLEIGH * columns.x + MIE * haze * columns.y + OZONE * crossings * inversesqrt(max(squared, 0.003));
  return exp(-depth) * smoothstep(-0.005, 0.005, cosine - grazingCosine(height, 0.0));
}

// The mean radiance of light that has been scattered before, by the sun's cosine. It lingers after sunset.
vec3 skyglow(float sunCosine) {
  float day = log(1.0 + exp(35.0 * sunCosine)) / 35.0 + 0.12 / (1.0 + exp(-35.0 * sunCosine));
  return mix(vec3(0.018, 0.036, 0.08), vec3(0.042, 0.056, 0.08), clamp(2.0 * sunCosine, 0.0, 1.0)) * day + NIGHT;
}

// The height at a distance along a ray. Subtracting the planet's radius would lose the metres.
float heightAt(vec3 direction, float distance) {
  float excess = altitude * (2.0 * PLANET_RADIUS + altitude) + distance * (2.0 * (PLANET_RADIUS + altitude) * direction.y + distance);
  return max(excess / (sqrt(PLANET_RADIUS * PLANET_RADIUS + excess) + PLANET_RADIUS), 0.0);
}

float sunCosineAt(vec3 direction, float distance) {
  return dot(normalize(direction * distance + vec3(0.0, PLANET_RADIUS + altitude, 0.0)), towardsSun);
}

// Gives the light that the air at a point sends along a ray, as if it were thick, and its extinction.
vec3 lightOfAir(vec3 direction, float distance, out vec3 extinction) {
  float height = heightAt(direction, distance);
  float sunCosine = sunCosineAt(direction, distance);
  vec2 densities = exp(-min(height, 2.0 * AIR_HEIGHT) / SCALE_HEIGHTS);
  vec3 rayleigh = RAYLEIGH * densities.x;
  float mie = MIE * haze * densities.y;
  extinction = rayleigh + mie;

  float cosine = dot(direction, towardsSun);
  float spread = 1.0 + 0.76 * 0.76 - 2.0 * 0.76 * cosine;
  vec2 phases = vec2(0.75 * (1.0 + cosine * cosine), 0.25 + 0.75 * (1.0 - 0.76 * 0.76) / (spread * sqrt(spread))) / (4.0 * SC_PI);
  vec3 once = sunlightAt(height, sunCosine) * (rayleigh * phases.x + 0.9 * mie * phases.y);
  return (once + skyglow(sunCosine) * (rayleigh + 0.9 * mie)) / extinction;
}

// Where a ray enters and leaves the sphere of a height. Both are its nearest point if it misses.
vec2 crossingsOf(vec3 direction, float height) {
  float middle = -(PLANET_RADIUS + altitude) * direction.y;
  float half2 = middle * middle - (altitude - height) * (2.0 * PLANET_RADIUS + altitude + height);
  return middle + vec2(-1.0, 1.0) * sqrt(max(half2, 0.0));
}

// The radiance from a direction, without the sun's disc and the stars, and the mean share of those that gets through.
vec4 skyLight(vec3 direction, int steps) {
  bool meetsGround = direction.y < grazingCosine(altitude, 0.0);
  vec2 span = max(crossingsOf(direction, AIR_HEIGHT), 0.0);
  if (meetsGround) span.y = crossingsOf(direction, 0.0).x;
  // Steps are shortest at the ray's lowest point, where the air is thickest.
  float lowest = clamp(-(PLANET_RADIUS + altitude) * direction.y, span.x, span.y);
  vec2 roots = sqrt(max(vec2(lowest - span.x, span.y - lowest), 0.0));
  vec3 light = vec3(0.0);
  vec3 clarity = vec3(1.0);
  float start = span.x;
  for (int i = 1; i <= steps; i++) {
    float root = mix(-roots.x, roots.y, float(i) / float(steps));
    float end = lowest + root * abs(root);
    vec3 extinction;
    vec3 own = lightOfAir(direction, 0.5 * (start + end), extinction);
    vec3 passes = exp(-extinction * max(end - start, 0.0));
    light += clarity * (1.0 - passes) * own;
    clarity *= passes;
    start = end;
  }
  if (!meetsGround) return vec4(light + clarity * NIGHT * exp(-altitude / 30.0), clarity.g);
  float sunCosine = sunCosineAt(direction, span.y);
  vec3 onGround = sunlightAt(0.0, sunCosine) * max(sunCosine, 0.0) / SC_PI + skyglow(sunCosine);
  return vec4(light + clarity * groundAlbedo * onGround, 0.0);
}
