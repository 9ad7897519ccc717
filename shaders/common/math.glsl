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

// The cofactor matrix transforms normals correctly under any scale. Unlike the inverse transpose, it exists
// for a zero scale too.
mat3 scCofactors(mat3 m) {
  return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}
