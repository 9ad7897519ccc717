#ifdef SC_MIRROR
uniform sampler2D scReflection;

layout(std140) uniform ScMirrorBlock {
  // The columns of a projection from fractions of the view to those of the image.
  vec4 scToReflection[3];
};

// The mirror's own colour, which multiplies what it shows.
vec3 scMirrorTint;

// What the mirror shows at an offset from this pixel, in fractions of the view. The image is exposed already.
vec3 reflectionAt(vec2 offset) {
  vec2 uv = clamp(gl_FragCoord.xy / view.size + offset, 0.0, 1.0);
  vec4 place = uv.x * scToReflection[0] + uv.y * scToReflection[1] + scToReflection[2];
  return scMirrorTint * textureLod(scReflection, place.xy / max(place.z, 1e-6), 0.0).rgb / scExposure;
}
#endif
