// Sand, grass, rock and earth, blended by height and slope. The second UV set holds the distance to the path, and how wooded it is.
uniform sampler2DArray grounds;

vec3 ground(vec2 uv, float layer) {
  return toLinear(texture(grounds, vec3(uv, layer)).rgb);
}

void surface(inout Surface s) {
  vec3 place = s.worldPosition;
  // The grass texture doubles as noise, which frays the borders and hides the tiling.
  float patches = 6.0 * (texture(grounds, vec3(place.xz / 67.0, 1)).g - 0.63);
  float fray = 6.0 * (texture(grounds, vec3(place.xz / 7.0, 1)).g - 0.63);
  vec3 grass = ground(place.xz / 4.0, 1.0) * (1.0 + vec3(0.5, 0.2, 0.0) * patches) * mix(vec3(1.0), vec3(0.55, 0.62, 0.6), s.uv2.y);
  vec3 rock = mix(ground(place.zy / 9.0, 2.0), ground(place.xy / 9.0, 2.0), smoothstep(-0.2, 0.2, abs(s.normal.z) - abs(s.normal.x)));
  float wetness = 1.0 - smoothstep(0.1, 0.35, place.y + 0.1 * patches);

  s.color = mix(grass, ground(place.xz / 3.0, 3.0), 1.0 - smoothstep(1.0, 1.4, s.uv2.x + 0.7 * fray));
  s.color = mix(ground(place.xz / 4.0, 0.0) * (1.0 - 0.3 * wetness), s.color, smoothstep(1.3, 1.45, place.y + 0.3 * fray + 0.4 * patches));
  s.color = mix(rock, s.color, smoothstep(0.74, 0.78, s.normal.y + 0.08 * fray - max(place.y - 30.0, 0.0) / 40.0));
  s.roughness -= 0.5 * wetness;
}
