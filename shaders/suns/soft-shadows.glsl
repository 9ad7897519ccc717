// Percentage-closer soft shadows (Fernando 2005), for a map that can only be compared with.

layout(std140) uniform ScSoftShadowBlock {
  // The tangent of the sun's angular radius, or 0.
  vec4 scSunRadius;
};

// In texels.
const float SC_WIDEST_PENUMBRA = 16.0;

// The lit share of a disc of taps around the point, ignoring casters less than `lift` texels above its plane.
float scTestDisc(int taps, float radius, float lift, float turn) {
  float lit = 0.0;
  for (int tap = SC_UNKNOWN_ZERO; tap < taps; tap++) {
    float around = turn + 2.399963 * float(tap);
    vec2 texel = scMapTexel + radius * sqrt((float(tap) + 0.5) / float(taps)) * vec2(cos(around), sin(around));
    lit += scTestMap(scSunShadows, texel, scPlaneDepthAt(texel) + lift * scDepthPerTexel);
  }
  return lit / float(taps);
}

// `sharp` is what the usual filter gives, which is kept where the penumbra is no wider than that.
float scSoftenShadow(float sharp) {
  if (scSunRadius.x == 0.0) return sharp;
  // A caster must be this high to give a penumbra of a texel.
  float lift = 1.0 / scSunRadius.x;
  float around = scTestDisc(16, SC_WIDEST_PENUMBRA, 2.0 * lift, 0.0);
  if (around == 1.0 || around + sharp == 0.0) return sharp;

  // The radius is the widest within which some caster is high enough to reach the point. It is halved, and then bisected.
  float radius = SC_WIDEST_PENUMBRA;
  while (radius > 2.0 && scTestDisc(12, radius, 0.5 * radius * lift, 0.0) == 1.0) radius *= 0.5;
  if (radius <= 2.0) return sharp;
  float searched = radius;
  radius *= 0.75;
  for (float change = 0.125 * searched; change > 0.02 * searched; change *= 0.5)
    radius += scTestDisc(12, searched, radius * lift, 0.0) < 1.0 ? change : -change;

  float turn = 2.0 * SC_PI * scPixelNoise(gl_FragCoord.xy + scNoiseShift);
  float low = 0.25 * radius * lift;
  // Low casters keep their own sharp shadows.
  float pastLow = max(sharp, min(4.0 * (1.0 - scTestDisc(8, 3.5, low, 0.0)), 1.0));
  return mix(sharp, pastLow * scTestDisc(32, radius, low, turn), smoothstep(2.0, 3.5, radius));
}
