// What every shader of a view can read. render/view/view-uniforms.ts fills it, in this order.
// The engine's own names start with "sc", so that they never collide with a user's.
//
// Two rules hold for all of the engine's GLSL:
// - A block has only vec4, ivec4 and mat4 members. ANGLE on Metal converts any other layout on the CPU, at each write.
// - No struct holds what needs 32 bits. Adreno drivers keep the members of structs in 16, whatever their precision.
//   So `frame.time` and `view.size` are not members either: shader/chunks.ts turns them into the names below.

layout(std140) uniform ScGlobals {
  vec4 scTimesAndSize;
  ivec4 scIndexAndProjection;
  // From positions relative to the eye, along the world's axes.
  mat4 scViewProjection;
  ivec4 scEyeCell;
  vec4 scEyeOffsetAndSteps;
  vec4 scEyeAxes[3];
  // Half the view's width and height (at depth 1, unless orthographic), and the slope and offset of clip z.
  vec4 scLens;
  vec4 scAmbientAndExposure;
  vec4 scFog;
  vec4 scTiltAndSceneSize;
};

#define sc_frame_time scTimesAndSize.x
#define sc_frame_delta scTimesAndSize.y
#define sc_frame_index scIndexAndProjection.x
#define sc_view_size scTimesAndSize.zw
#define scOrthographic (scIndexAndProjection.y != 0)
#define scEyeOffset scEyeOffsetAndSteps.xyz
// How many levels of coverage a cut-out's pixel can have: the MSAA samples, 1, or 16 in a shadow map.
#define scCoverageSteps scEyeOffsetAndSteps.w
#define scEyeRight scEyeAxes[0].xyz
// The share of the view's size that `resolutionScale: 'auto'` draws.
#define scSceneScale scEyeAxes[0].w
#define scEyeUp scEyeAxes[1].xyz
// Under temporal antialiasing, a new offset for patterns of noise in each frame, so that they average out. Otherwise 0.
#define scNoiseShift (scEyeAxes[1].w * vec2(1.0, 0.25))
#define scEyeBack scEyeAxes[2].xyz
#define scAmbient scAmbientAndExposure.rgb
// Light is multiplied by this as it is drawn, so that half floats and every later threshold suit it in any units.
#define scExposure scAmbientAndExposure.a
// It is exposed.
#define scFogColor scFog.rgb
#define scFogDensity scFog.a
// With an oblique near plane: the change in clip z for each metre to the right and up.
#define scDepthTilt scTiltAndSceneSize.xy
// The pixels that the scene is drawn in. For effects, `view.size` may be larger.
#define scSceneSize scTiltAndSceneSize.zw

// The side of the cells in which positions are stored. render/gpu-scene/instance-table.ts has it too.
const float SC_CELL_SIZE = 256.0;
#define scEyeInWorld (vec3(scEyeCell.xyz) * SC_CELL_SIZE + scEyeOffset)

// A loop that starts from this is not unrolled, which keeps a rarely used one small.
#define SC_UNKNOWN_ZERO min(frame.index, 0)
