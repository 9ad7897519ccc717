const int SAMPLES = 24;

uniform vec2 center;
uniform float strength;

vec4 pixel(vec2 uv) {
  if (strength == 0.0) return screen(uv);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < SAMPLES; i++) sum += screen(mix(uv, center, strength * float(i) / float(SAMPLES - 1)));
  return sum / float(SAMPLES);
}
