uniform float contrast;
uniform float saturation;
uniform bool hasTable;
uniform sampler3D table;

vec4 pixel(vec2 uv) {
  vec4 picture = screen(uv);
  vec3 color = picture.rgb / max(picture.a, 1e-4);
  color = 0.5 + (color - 0.5) * contrast;
  color = clamp(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation), 0.0, 1.0);
  // 0 and 1 lie at the centres of the outermost texels.
  vec3 size = vec3(textureSize(table, 0));
  if (hasTable) color = clamp(textureLod(table, (color * (size - 1.0) + 0.5) / size, 0.0).rgb, 0.0, 1.0);
  return vec4(color * picture.a, picture.a);
}
