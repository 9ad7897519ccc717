#ifdef SC_MIRROR
uniform sampler2D scReflection;

// The mirror's own colour, which multiplies what it shows.
vec3 scMirrorTint;

// What the mirror shows at an offset from this pixel, in fractions of the view. The image is exposed already, and is
// drawn flipped left to right, so that faces keep their winding.
vec3 reflectionAt(vec2 offset) {
  vec2 uv = clamp(gl_FragCoord.xy / view.size + offset, 0.0, 1.0);
  return scMirrorTint * textureLod(scReflection, vec2(1.0 - uv.x, uv.y), 0.0).rgb / scExposure;
}
#endif
