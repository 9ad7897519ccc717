uniform sampler2D mask;
uniform sampler2D across;
uniform vec3 color;
uniform float width;
uniform bool showsHidden;

vec4 pixel(vec2 uv) {
  float sum = 1e-9;
  for (float y = -9.0; y <= 9.0; y++) {
    sum += exp(-2.0 * y * y / (width * width)) * texture(across, uv + vec2(0.0, y / view.size.y)).r;
  }
  // The blur is a Gaussian, so inverting it gives the distance to the mask in pixels.
  float blurred = min(sum / (1.57 * width * width), 1.0);
  float away = width * (sqrt(-0.5 * log(blurred)) - 0.38);

  vec3 picture = screen(uv).rgb;
  vec3 outside = picture * mix(0.25, 1.0, smoothstep(width, width + 2.0, away));
  outside = mix(color, outside, smoothstep(width - 0.7, width + 0.5, away));

  bool isHidden = showsHidden && screenDepth(uv) < 0.98 * texture(mask, uv).r;
  float hatch = smoothstep(0.0, 0.6, sin(0.7 * dot(uv, view.size)));
  vec3 inside = isHidden ? mix(picture, color, 0.1 + 0.4 * hatch) : picture;

  // Each sample falls between four pixels, which softens the line's inner edge.
  vec2 corner = 0.5 / view.size;
  float covered = 0.5 * (texture(mask, uv - corner).a + texture(mask, uv + corner).a);
  return vec4(mix(outside, inside, covered), 1.0);
}
