// What the vertex stages of particles and trails share: their look over life, and their outputs.

// As in over-life.ts.
const int MOST_STOPS = 8;
// Anything thinner is widened to this many pixels and dimmed to match, so that it does not flicker.
const float THINNEST = 2.0;

// The colour, and the opacity and size, at evenly spaced stops.
uniform vec3 scColors[MOST_STOPS];
uniform vec2 scOpacitiesAndSizes[MOST_STOPS];
// How many stops the colour, the opacity and the size have.
uniform ivec3 scStopCounts;

// Relative to the eye, along the world's axes.
out vec3 scPosition;
// From -1 to 1 over the shape.
out vec2 scCorner;
out vec4 scColor;
// How far in front of a surface it starts to fade, in metres.
flat out float scSoftDepth;

struct Look {
  vec3 color;
  float opacity;
  float size;
};

Look lookAt(float life) {
  vec3 place = clamp(life, 0.0, 1.0) * vec3(scStopCounts - 1);
  ivec3 from = ivec3(place);
  ivec3 to = min(from + 1, scStopCounts - 1);
  vec3 share = place - vec3(from);
  return Look(
    mix(scColors[from.x], scColors[to.x], share.x),
    mix(scOpacitiesAndSizes[from.y].x, scOpacitiesAndSizes[to.y].x, share.y),
    mix(scOpacitiesAndSizes[from.z].y, scOpacitiesAndSizes[to.z].y, share.z)
  );
}

float thinnestAt(vec3 position) {
  return THINNEST * scPixelSize(max(-dot(position, scEyeBack), 1e-6));
}
