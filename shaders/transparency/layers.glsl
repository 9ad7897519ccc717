// The layers of depth peeling, as features/transparency/peeling.ts describes them. The stage must declare scPosition.
#include "../common/globals.glsl"

// Each holds a nearness, or 0 where the pixel has no such layer. A blank one reads as 1.
uniform sampler2D scNearerLayer;
uniform sampler2D scFartherLayer;

// Falls from 0.5 at the near plane. It is not the stored depth, which has a bias in one pass and not in the other.
float scNearness(float depth) {
  float nearPlane = scOrthographic ? (scLens.w - 1.0) / scLens.z : 0.0;
  return 0.5 / (1.0 + max(depth - nearPlane, 0.0));
}

float scOwnNearness() {
  return scNearness(-dot(scPosition, scEyeBack));
}

// A little nearer than the fragment is, so that it counts as in its own layer, and in that of a surface that it lies in.
float scTolerantNearness() {
  float nearness = scOwnNearness();
  return min(nearness * 1.00001 + 0.25 * fwidth(nearness), 0.75);
}

float scLayerAt(sampler2D layer) {
  return textureLod(layer, gl_FragCoord.xy / vec2(textureSize(layer, 0)), 0.0).r;
}

bool scIsBehindNearerLayer() {
  return scTolerantNearness() < scLayerAt(scNearerLayer);
}

bool scIsInSlab() {
  float nearness = scTolerantNearness();
  float farther = scLayerAt(scFartherLayer);
  return nearness < scLayerAt(scNearerLayer) && (nearness >= farther || farther == 1.0);
}
