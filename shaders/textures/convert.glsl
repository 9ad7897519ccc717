// Converts a texture for the usage that a slot needs. The constants are those of features/textures/texture-cache.ts.

const int STRAIGHT = 1;
const int DISPLAYED = 2;

// How the source is encoded. With any other value it is copied unchanged.
uniform int encoding;
// Whether to output 4a(1 - a), for mesh/cutout.glsl, in place of colour.
uniform bool softness;
// A video may be stored at another size than it is shown at, and its sRGB bytes are not decoded by the sampler.
uniform bool isVideo;
uniform bool decodes;

vec4 pixel(vec2 uv) {
  vec4 texel = isVideo ? screen(uv) : texelFetch(scScreen, ivec2(gl_FragCoord.xy), 0);
  if (decodes) texel.rgb = scDecodeSrgb(texel.rgb);
  if (softness) return vec4(4.0 * texel.a * (1.0 - texel.a));
  if (encoding == STRAIGHT) return vec4(texel.rgb * texel.a, texel.a);
  return encoding == DISPLAYED ? scDecodeDisplayed(texel) : texel;
}
