// A pixel of a particle or a trail, fogged and premultiplied as in mesh/blend.glsl.
#include "../common/color.glsl"
#include "../common/depth.glsl"

// Premultiplied.
uniform sampler2D scMap;
uniform bool scHasMap;

in vec3 scPosition;
in vec2 scCorner;
in vec4 scColor;
flat in vec2 scSoftDepthAndCover;

#if defined(SC_SLAB) || defined(SC_PEEL)
#include "../transparency/layers.glsl"
#endif

#ifdef SC_PEEL

void main() {
  gl_FragDepth = scOwnNearness();
  if (!scIsBehindNearerLayer()) discard;
}

#else

#include "../common/fog.glsl"

out vec4 scFragment;

void main() {
  float roundness = max(1.0 - dot(scCorner, scCorner), 0.0);
  vec4 shape = scHasMap ? texture(scMap, vec2(0.5, -0.5) * clamp(scCorner, -1.0, 1.0) + 0.5) : vec4(roundness * roundness);
  float depth = -dot(scPosition, scEyeBack);
  // With MSAA, a varying may be extrapolated beyond its triangle.
  float opacity = clamp(scColor.a, 0.0, 1.0);
  float softDepth = scSoftDepthAndCover.x;
  if (softDepth > 0.0) opacity *= clamp((scDepthAt(ivec2(gl_FragCoord.xy)) - depth) / softDepth, 0.0, 1.0);

  vec4 fog = scFogAt(scPosition);
  vec3 light = scFinite(scColor.rgb * shape.rgb * (opacity * fog.a * scExposure));
  float cover = scSoftDepthAndCover.y * shape.a * opacity;
  scFragment = vec4(light + fog.rgb * cover, cover);
#ifdef SC_SLAB
  if (!scIsInSlab()) discard;
#endif
}

#endif
