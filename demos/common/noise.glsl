// From 0 to 1, and unrelated from one cell to the next.
float hash(ivec3 cell) {
  uvec3 bits = uvec3(cell) * uvec3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
  uint mixed = bits.x ^ bits.y ^ bits.z;
  mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
  return float(mixed >> 8) / 16777216.0;
}

// Smooth value noise, from 0 to 1.
float noise(vec3 p) {
  ivec3 cell = ivec3(floor(p));
  vec3 t = smoothstep(0.0, 1.0, fract(p));
  vec4 near, far;
  for (int i = 0; i < 4; i++) {
    near[i] = hash(cell + ivec3(i & 1, i >> 1, 0));
    far[i] = hash(cell + ivec3(i & 1, i >> 1, 1));
  }
  vec4 square = mix(near, far, t.z);
  vec2 line = mix(square.xy, square.zw, t.y);
  return mix(line.x, line.y, t.x);
}

// Layers of noise, each twice as fine and half as strong.
float fractal(vec3 p, int layers) {
  // Turning each layer hides the grid.
  const mat3 TURN = mat3(2, 2, -1, -1, 2, 2, 2, -1, 2) / 3.0;
  float sum = 0.5;
  float weight = 0.5;
  for (int i = 0; i < layers; i++) {
    sum += weight * (noise(p) - 0.5);
    p = 2.1 * TURN * p;
    weight *= 0.55;
  }
  return sum;
}
