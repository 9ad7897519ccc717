// A globe with air and rings, traced on a card that faces the course. The globe's radius is 1.
uniform sampler2D ground;
uniform sampler2D rings;
// Towards the sun, along the card's axes.
uniform vec3 sun;
uniform vec3 air;
uniform float ringOpacity;

const vec3 POLE = vec3(0.0, 0.972, 0.235);
const vec3 SUNLIGHT = vec3(1.25, 1.12, 0.98);
const vec3 NIGHT = vec3(0.025, 0.04, 0.1);

vec4 ringAt(vec3 point) {
  float across = (length(point) - 1.25) / 0.95;
  vec4 ring = texture(rings, vec2(clamp(across, 0.0, 1.0), 0.5));
  return vec4(ring.rgb, across > 0.0 && across < 1.0 ? ring.a * ringOpacity : 0.0);
}

void surface(inout Surface s) {
  vec2 place = s.objectPosition.xy;
  float radius = length(place);
  vec3 normal = vec3(place / max(radius, 1.0), sqrt(max(1.0 - radius * radius, 0.0)));
  float cover = clamp((1.0 - radius) / fwidth(radius) + 0.5, 0.0, 1.0);
  float day = dot(normal, sun);

  // Stereographic across, which spares an arc tangent and has no seam in sight.
  float height = dot(normal, POLE);
  float east = normal.x / (sqrt(1.0 - height * height) + dot(normal, cross(vec3(1.0, 0.0, 0.0), POLE)) + 0.05);
  vec3 albedo = texture(ground, 0.5 + vec2(0.45 * east, -0.5 * height)).rgb;
  float toRings = -height / dot(sun, POLE);
  float shade = 1.0 - 0.8 * ringAt(normal + toRings * sun).a * step(0.0, toRings);
  vec3 dusk = mix(vec3(1.0, 0.5, 0.35), vec3(1.0), smoothstep(0.0, 0.35, day));
  vec3 globe = albedo * (NIGHT + SUNLIGHT * dusk * shade * smoothstep(-0.15, 0.8, day));

  float slant = 1.0 - normal.z;
  float thickness = radius < 1.0 ? slant * slant * slant : exp(45.0 * (1.0 - radius));
  vec3 glow = air * thickness * (0.1 + smoothstep(-0.45, 0.6, day));
  vec4 picture = vec4(globe * cover + glow, max(cover, thickness * min(air.b, 1.0)));

  vec3 onRings = vec3(place, -place.y * POLE.y / POLE.z);
  vec4 ring = ringAt(onRings);
  float sunward = min(dot(onRings, sun), 0.0);
  float lit = smoothstep(0.94, 1.04, length(onRings - sunward * sun));
  if (onRings.z < 0.0) ring.a *= 1.0 - cover;
  picture = mix(picture, vec4(ring.rgb * (NIGHT + SUNLIGHT * lit), 1.0), ring.a);

  s.color = picture.rgb / max(picture.a, 1e-4);
  s.alpha = picture.a;
}
