uniform sampler2D heightMap;
uniform sampler2D lightMap;
uniform vec2 lightOffset;
uniform float strength;

float heightAt(ivec2 texel) {
  return round(255.0 * texelFetch(heightMap, texel, 0).r);
}

float lightAt(ivec2 texel) {
  bool outside = any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, textureSize(lightMap, 0)));
  return outside ? 0.0 : texelFetch(lightMap, texel, 0).r;
}

vec4 pixel(vec2 uv) {
  ivec2 size = textureSize(heightMap, 0);
  ivec2 texel = ivec2(uv * vec2(size));
  vec2 slope = vec2(0.0);
  if (all(lessThan(texel, size - 1))) {
    slope = vec2(heightAt(texel + ivec2(1, 0)), heightAt(texel + ivec2(0, 1))) - heightAt(texel);
  }

  // The light map is filtered bilinearly, so that it moves smoothly.
  vec2 at = vec2(texel) + lightOffset + strength * slope;
  ivec2 first = ivec2(floor(at));
  vec2 f = fract(at);
  float top = mix(lightAt(first), lightAt(first + ivec2(1, 0)), f.x);
  float bottom = mix(lightAt(first + ivec2(0, 1)), lightAt(first + 1), f.x);
  vec4 color = screen(uv);
  return vec4(color.rgb * mix(top, bottom, f.y), color.a);
}
