// Clear in the shallows and blue in the deep, with surf that runs up the shore.
const vec3 ABSORPTION = vec3(0.55, 0.11, 0.085);
const vec3 DEEP = vec3(0.005, 0.12, 0.2);

// The slope of some crossing waves. Each fades out before it gets smaller than a pixel.
vec2 waves(vec2 place, float metresPerPixel) {
  vec2 slope = vec2(0.0);
  vec2 heading = vec2(0.35, 0.2);
  for (int i = 0; i < 7; i++) {
    float frequency = length(heading);
    float phase = dot(place + 2.0 * slope, heading) + frame.time * (0.9 + 0.3 * float(i));
    slope += 0.045 * heading / frequency * cos(phase + 1.5 * sin(0.37 * dot(place, heading.yx))) * max(1.0 - 0.7 * frequency * metresPerPixel, 0.0);
    heading = mat2(-1.05, 1.1, -1.1, -1.05) * heading;
  }
  return slope;
}

void surface(inout Surface s) {
  vec2 place = s.worldPosition.xz;
  vec2 slope = waves(place, length(fwidth(place)));
  s.normal = normalize(vec3(-slope.x, 1.0, -slope.y));

  float behind = min(sceneDepth(s.screenUv) - s.depth, 200.0);
  vec2 bent = s.screenUv + slope * min(behind, 3.0) / max(s.depth, 5.0);
  // What stands in front of the water must not show in it.
  if (sceneDepth(bent) < s.depth) bent = s.screenUv;
  float depth = behind * abs(s.position.y) / s.depth;
  vec3 passed = exp(-ABSORPTION * (depth + 0.4 * behind));

  float swell = sin(9.0 * depth + 1.3 * frame.time + 14.0 * slope.x);
  float foam = smoothstep(0.5, 0.7, swell * (1.0 - smoothstep(0.15, 0.75, depth)) + 2.0 * slope.y);
  foam = max(foam * step(depth, 0.8), 1.0 - smoothstep(0.05, 0.09, depth + 0.3 * slope.x));
  float fresnel = pow(1.0 - max(dot(s.normal, s.viewDirection), 0.0), 5.0);
  s.emissive = sceneColor(bent) * passed * (1.0 - foam) * (1.0 - fresnel);
  s.color = mix(DEEP * (1.0 - passed), vec3(0.9), foam);
  s.roughness += 0.6 * foam;
  s.alpha = smoothstep(0.0, 0.02, depth);
}
