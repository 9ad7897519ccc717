// What every shader of a view can read. render/view/view-uniforms.ts fills it, in this order.
// The engine's own names start with "sc", so that they never collide with a user's.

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
  bool scOrthographic;
  vec3 scEyeOffset;
  // How many levels of coverage a cut-out's pixel can have: the MSAA samples, 1, or 16 in a shadow map.
  float scCoverageSteps;
  vec3 scEyeRight;
  vec3 scEyeUp;
  vec3 scEyeBack;
  // Half the view's width and height (at depth 1, unless orthographic), and the slope and offset of clip z.
  vec4 scLens;
  vec3 scAmbient;
  // Light is multiplied by this as it is drawn, so that half floats and every later threshold suit it in any units.
  float scExposure;
  // Exposed.
  vec3 scFogColor;
  float scFogDensity;
  // With an oblique near plane: the change in clip z for each metre to the right and up.
  vec2 scDepthTilt;
};
