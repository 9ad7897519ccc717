// A shadow map has the shape and the depth of a glass's shadow, as dither, but no colour. That is in a small picture of
// the glass from each light, which features/glass/tinted-shadows.ts draws. Only a point that is partly shaded reads those.
#if !defined(SC_NO_TINTED_SHADOWS) && !defined(SC_TRANSMISSION)
#define SC_TINTED_SHADOWS

const int SC_MAX_TINTS = 32;

layout(std140) uniform ScTintBlock {
  ivec4 scTintCount;
  // What lies under a ShadowMaterial, as far as that is known.
  vec4 scPageColor;
  // Four for each picture. The mesh's sphere. The light's position and 1, or the direction to it and 0. The picture's
  // right and up, over half its width at the sphere's centre; or, for a lamp within the sphere, the hue and 1.
  vec4 scTints[4 * SC_MAX_TINTS];
};

uniform sampler2DArray scTintMaps;

vec3 scShadowTint(float lit, vec3 towardsLight) {
  vec3 tint = vec3(1.0);
  if (lit <= 0.0 || lit >= 1.0) return tint;
  for (int i = 0; i < scTintCount.x; i++) {
    vec4 sphere = scTints[4 * i];
    vec4 light = scTints[4 * i + 1];
    vec3 toCenter = sphere.xyz - scLitPosition;
    bool isThisLight = distance(scUnit(light.xyz - light.w * scLitPosition), towardsLight) < 1e-3;
    if (!isThisLight || dot(toCenter, towardsLight) < -sphere.w) continue;
    vec4 right = scTints[4 * i + 2];
    vec3 up = scTints[4 * i + 3].xyz;
    vec3 back = cross(right.xyz, up);
    float approach = dot(towardsLight, back);
    if (right.w > 0.0) {
      if (length(cross(toCenter, towardsLight)) < sphere.w) tint *= right.rgb;
    } else if (approach > 0.0) {
      vec3 inPlane = towardsLight * dot(toCenter, back) / approach - toCenter;
      vec2 uv = 0.5 + 0.5 * vec2(dot(inPlane, right.xyz), -dot(inPlane, up));
      if (uv != clamp(uv, 0.0, 1.0)) continue;
      vec4 glass = textureLod(scTintMaps, vec3(uv, i), 0.0);
      float nearness = 0.5 - 0.5 * dot(toCenter, scUnit(back)) / sphere.w;
      // The allowance covers the rounding to a byte.
      if (nearness < glass.a + 0.004) tint *= glass.rgb;
    }
  }
  // The clearest glass still covers an eighth of the shadow map's texels.
  return mix(vec3(1.0), tint, min(8.0 * (1.0 - lit), 1.0));
}
#endif
