// The end of a fragment stage for text and lines: whole, in a slab, or for peeling. The stage must declare scPosition.
#include "../common/color.glsl"
#include "../common/globals.glsl"
#if defined(SC_SLAB) || defined(SC_PEEL)
#include "layers.glsl"
#endif

// Fragments with an alpha outside it are left out.
uniform vec2 scAlphaRange;

#ifndef SC_PEEL
#include "../common/fog.glsl"

out vec4 scFragment;
#endif

// `color` is premultiplied.
void scOutput(vec4 color, bool isFogged) {
#ifdef SC_PEEL
  gl_FragDepth = scOwnNearness();
  if (!scIsBehindNearerLayer()) discard;
#else
  vec4 fog = isFogged ? scFogAt(scPosition) : vec4(0.0, 0.0, 0.0, 1.0);
  scFragment = vec4(fog.rgb * color.a + fog.a * scFinite(scExposure * color.rgb), color.a);
#endif
#ifdef SC_SLAB
  if (!scIsInSlab()) discard;
#endif
  if (color.a < scAlphaRange.x || color.a >= scAlphaRange.y) discard;
}
