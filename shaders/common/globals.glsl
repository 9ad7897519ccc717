// What every shader of a view can read. render/view-uniforms.ts fills it, in this order.
// The engine's own names start with "sc", so that they never collide with a user's.

const int SC_MAX_SUNS = 16;

struct ScFrame {
  float time;
  float delta;
  int index;
};

struct ScView {
  vec2 size;
};

layout(std140) uniform ScGlobals {
  ScFrame frame;
  ScView view;
  // From positions relative to the eye, along the world's axes.
  mat4 scViewProjection;
  ivec3 scEyeCell;
  vec3 scEyeOffset;
  vec3 scEyeBack;
  bool scOrthographic;
  vec3 scAmbient;
  int scSunCount;
  vec3 scFogColor;
  float scFogDensity;
  // How many steps of coverage a cut-out's pixel can have.
  float scCoverageSteps;
  vec4 scTowardsSuns[SC_MAX_SUNS];
  vec4 scSunColors[SC_MAX_SUNS];
};
