uniform sampler2D beds;

void surface(inout Surface s) {
  vec3 place = s.objectPosition * s.custom.xyz;
  vec3 stone = texture(beds, vec2(place.x + place.z, place.y + s.custom.w) / vec2(190.0, 130.0)).rgb;
  // Sand settles on the ledges.
  s.color *= mix(stone, vec3(0.68, 0.33, 0.13), smoothstep(0.55, 0.9, s.normal.y));
}
