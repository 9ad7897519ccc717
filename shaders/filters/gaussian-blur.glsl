// One direction of the blur, out to three standard deviations. Each bilinear tap takes two pixels.

const float WIDEST = 64.0;

uniform float sigma;
uniform vec2 direction;

vec4 pixel(vec2 uv) {
  float deviation = clamp(sigma, 1e-3, WIDEST);
  vec4 sum = screen(uv);
  float weights = 1.0;
  for (float near = 1.0; near <= ceil(3.0 * deviation); near += 2.0) {
    vec2 pair = vec2(near, near + 1.0) / deviation;
    vec2 weight = exp(-0.5 * pair * pair);
    float both = weight.x + weight.y;
    vec2 stride = direction * (near + weight.y / max(both, 1e-9)) / view.size;
    sum += both * (screen(uv + stride) + screen(uv - stride));
    weights += 2.0 * both;
  }
  return sum / weights;
}
