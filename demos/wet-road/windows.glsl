// For a scaled unit cube. `custom` holds its size, and a number of its own.
float scatter(vec2 cell) {
  return fract(sin(dot(cell, vec2(41.3, 17.7))) * 9137.5);
}

void surface(inout Surface s) {
  vec3 place = (s.objectPosition + 0.5) * s.custom.xyz;
  vec2 grid = vec2(place.x + place.z, place.y) / vec2(1.3, 2.4);
  vec2 room = floor(grid / vec2(2.0, 1.0)) + floor(40.0 * s.custom.w + 0.5);
  vec2 blur = fwidth(grid);
  vec2 pane = smoothstep(-blur, blur, vec2(0.38, 0.2) - abs(fract(grid) - 0.5));
  float lit = smoothstep(0.55, 1.0, scatter(room));
  vec3 lamp = mix(vec3(0.9, 0.45, 0.16), vec3(0.15, 0.5, 0.9), step(0.6, scatter(room.yy)));
  vec3 wall = vec3(0.003, 0.005, 0.014) * (1.0 + abs(s.normal.z)) + vec3(0.03, 0.008, 0.035) * exp(-0.12 * place.y);
  s.color = wall + pane.x * pane.y * (0.004 + 0.55 * lit * lit * lamp);
}
