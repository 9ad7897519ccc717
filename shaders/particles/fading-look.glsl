// What the vertex stages of particles and trails share: their look over life, and their outputs.

#include "../transparency/quad-list.glsl"

// Anything thinner is widened to this many pixels and dimmed to match, so that it does not flicker.
const float THINNEST = 2.0;

// Relative to the eye, along the world's axes.
out vec3 scPosition;
// From -1 to 1 over the shape.
out vec2 scCorner;
out vec4 scColor;
// How far in front of a surface it starts to fade, in metres, and 1 if it covers what is behind it.
flat out vec2 scSoftDepthAndCover;

struct Look {
  vec3 color;
  float opacity;
  float size;
  float cover;
};

// A look starts with how many stops its colour, opacity and size have, and whether it covers. Each stop then takes two texels.
Look lookAt(int address, float life) {
  ivec4 counts = scTableInts(scList, address);
  vec3 place = clamp(life, 0.0, 1.0) * vec3(counts.xyz - 1);
  ivec3 from = address + 1 + 2 * ivec3(place);
  ivec3 to = address + 1 + 2 * min(ivec3(place) + 1, counts.xyz - 1);
  vec3 share = fract(place);
  return Look(
    mix(scTableFloats(scList, from.x).rgb, scTableFloats(scList, to.x).rgb, share.x),
    mix(scTableFloats(scList, from.y).a, scTableFloats(scList, to.y).a, share.y),
    mix(scTableFloats(scList, from.z + 1).x, scTableFloats(scList, to.z + 1).x, share.z),
    float(counts.w)
  );
}

float thinnestAt(vec3 position) {
  return THINNEST * scPixelSize(max(-dot(position, scEyeBack), 1e-6));
}
