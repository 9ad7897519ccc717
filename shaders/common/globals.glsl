// What every shader of a view can read. render/view-uniforms.ts fills it, in this order.
// The engine's own names start with "sc", so that they never collide with a user's.

const int SC_MAX_SUNS = 16;
const int SC_MAX_CASCADES = 28;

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
  bool scHasOcclusion;
  vec3 scEyeOffset;
  // How many steps of coverage a cut-out's pixel can have.
  float scCoverageSteps;
  vec3 scEyeRight;
  // 0 where there is no environment.
  float scEnvironmentIntensity;
  vec3 scEyeUp;
  // The texels in each mask of scLamps, which is 0 where there are no lamps.
  int scLampMaskTexels;
  vec3 scEyeBack;
  bool scOrthographic;
  // Half the view's width and height (at depth 1, unless orthographic), and the slope and offset of clip z.
  vec4 scLens;
  vec3 scAmbient;
  int scSunCount;
  vec3 scFogColor;
  float scFogDensity;
  // What turns a depth into a slice of the lamps' clusters: the depth of the first, a length, a factor.
  vec3 scLampSlicing;
  // In a mirror, what clip z gains for each metre to the right and up.
  vec2 scDepthTilt;
  // For each sun: the way to it and its first cascade, its light and how many cascades, its shadow maps' x axis
  // and the depth in the view about which they lie.
  vec4 scSuns[3 * SC_MAX_SUNS];
  // For each cascade: the eye in its texels, texels a metre and its reach; the eye's depth in it, depth a metre,
  // its layer and the least depth that it can tell apart.
  vec4 scCascades[2 * SC_MAX_CASCADES];
};
