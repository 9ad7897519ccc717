uniform sampler2DArray map;
uniform float layer;
uniform bool isPremultiplied;

vec4 pixel(vec2 uv) {
  vec4 texel = texture(map, vec3(uv, layer));
  return vec4(isPremultiplied ? texel.rgb / max(texel.a, 1e-3) : texel.rgb, 1.0);
}
