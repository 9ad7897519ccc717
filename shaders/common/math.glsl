const float SC_PI = 3.14159265359;

// Zero for a zero vector, where normalize() is undefined.
vec3 scUnit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

float scLargest(vec3 v) {
  return max(v.x, max(v.y, v.z));
}

// Interleaved gradient noise (Jimenez 2014): even over any few neighbouring pixels, and in [0, 1).
float scPixelNoise(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// A 4 x 4 Bayer matrix, in (0, 1). A box filter of that size averages it exactly.
float scBayer(ivec2 pixel) {
  ivec2 pair = ivec2(pixel.x ^ pixel.y, pixel.y);
  int rank = (pair.x & 1) * 8 + (pair.y & 1) * 4 + (pair.x & 2) + ((pair.y & 2) >> 1);
  return (float(rank) + 0.5) / 16.0;
}

// The cofactor matrix transforms normals correctly under any scale. Unlike the inverse transpose, it exists
// for a zero scale too.
mat3 scCofactors(mat3 m) {
  return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

// Undoes a turn about +Y, which is given by its cosine and sine.
vec3 scUnturned(vec3 v, vec2 turn) {
  return vec3(turn.x * v.x - turn.y * v.z, v.y, turn.y * v.x + turn.x * v.z);
}
