// Ink and halftone, from depth and normals.
uniform float percent;

const vec3 INK = vec3(0.09, 0.08, 0.18);
const vec3 PAPER = vec3(1.0, 0.96, 0.86);

// 1 where the surface folds or breaks off.
float edge(vec2 uv, vec2 aside) {
  vec2 next = uv + aside / view.size;
  vec3 fold = screenNormal(next) - screenNormal(uv);
  float gap = log(screenDepth(next) / screenDepth(uv));
  return smoothstep(0.4, 0.9, length(fold) + 12.0 * abs(gap));
}

vec4 pixel(vec2 uv) {
  vec3 color = screen(uv).rgb;
  float light = max(color.r, max(color.g, color.b));

  // Dots grow in the shade.
  vec2 grid = mat2(1, 1, -1, 1) * (uv * view.size) / 7.0;
  float away = length(fract(grid) - 0.5);
  float dots = smoothstep(-0.1, 0.1, 0.85 - light - away);

  vec3 print = PAPER * pow(color / (light + 0.02), vec3(1.3));
  print *= min(0.35 + light, 1.0) * (1.0 - 0.45 * dots);
  float ink = max(edge(uv, vec2(1, 0)), edge(uv, vec2(0, 1)));
  print = mix(print, INK, 0.9 * ink);
  return vec4(mix(color, print, percent), 1.0);
}
