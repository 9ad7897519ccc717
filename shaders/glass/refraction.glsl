// What shows through glass, from the backdrop: a copy of the scene as it was drawn before, with mipmaps for blur.

uniform sampler2D scBackdrop;

// A cubic B-spline in four bilinear taps (Sigg and Hadwiger 2005), since a small level would show its texels.
vec4 scBackdropLevel(vec2 uv, float level) {
  vec2 size = max(floor(vec2(textureSize(scBackdrop, 0)) / exp2(level)), 1.0);
  if (level == 0.0) return textureLod(scBackdrop, uv, 0.0);
  vec2 texel = uv * size - 0.5;
  vec2 t = fract(texel);
  vec2 first = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0;
  vec2 second = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
  vec2 fourth = t * t * t / 6.0;
  vec2 far = 1.0 - first - second;
  vec4 taps = (floor(texel).xyxy + vec4(0.5 - first / (first + second), 1.5 + fourth / far)) / size.xyxy;
  vec4 above = mix(textureLod(scBackdrop, taps.xy, level), textureLod(scBackdrop, taps.zy, level), far.x);
  vec4 below = mix(textureLod(scBackdrop, taps.xw, level), textureLod(scBackdrop, taps.zw, level), far.x);
  return mix(above, below, far.y);
}

vec4 scBackdropAt(vec2 pixel, float level) {
  vec2 uv = clamp(pixel, vec2(0.5), scSceneSize - 0.5) / scSceneSize;
  float finer = floor(level);
  if (level == finer) return scBackdropLevel(uv, finer);
  return mix(scBackdropLevel(uv, finer), scBackdropLevel(uv, finer + 1.0), level - finer);
}

#ifdef SC_VOLUME
// The backdrop where the refracted ray leaves the volume.
vec4 scRefracted(float ior, float level) {
  vec3 entry = scToViewSpace(scLitPosition);
  vec3 exit = entry + scThickness * scToViewSpace(refract(-scTowardsEye, scLitNormal, 1.0 / max(ior, 1.0)));
  return scBackdropAt(gl_FragCoord.xy + scPixelOf(exit) - scPixelOf(entry), level);
}
#endif

// What to add to the fragment. Its alpha is negative, and so lets the target show.
vec4 scSeenThrough() {
  // The blur is the same share of the view at any resolution, and all of it at a roughness of 1.
  float blur = (exp2(10.0 * scRoughness * scScattering()) - 1.0) / 1024.0;
  // Denser glass turns each ray further.
  blur *= max(3.0 - 3.0 / scIor, 1.0);
  float level = log2(1.0 + blur * max(scSceneSize.x, scSceneSize.y));
#ifdef SC_VOLUME
  float sharpness = 0.0;
  vec4 behind = scRefracted(scIor, level);
#ifdef SC_DISPERSION
  float spread = 0.025 * (scIor - 1.0) * scExtra(SC_GLASS_TEXEL).w;
  behind.r = scRefracted(scIor - spread, level).r;
  behind.b = scRefracted(scIor + spread, level).b;
#endif
#else
  float sharpness = 1.0 - smoothstep(0.0, 1.0, level);
  vec4 behind = scBackdropAt(gl_FragCoord.xy, level);
#endif
  // On a clear canvas, blending cannot make a pixel clearer than it is. So what is straight behind fills any gap.
  if (behind.a < 0.999) {
    vec4 straight = scBackdropAt(gl_FragCoord.xy, 0.0);
    behind += straight * max(straight.a - behind.a, 0.0) / max(straight.a, 1e-4);
  }
  vec3 passes = scTransmittance();
  float gap = 1.0 - min(behind.a, 1.0);
  // Where it can, blending passes the light that all channels have in common. That includes the page, and whatever has
  // been drawn since the backdrop was copied. For the rest, the page is taken to be white.
  float blended = min(min(passes.r, min(passes.g, passes.b)), 1.0) * max(sharpness, gap);
  return vec4((passes - blended) * (behind.rgb + gap) - passes * scFogInFront().rgb, -blended);
}
