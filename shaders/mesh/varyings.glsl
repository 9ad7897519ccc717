// SC_VARYING is "out" in the vertex stage and "in" in the fragment stage.

const int SC_OPAQUE = 0;
const int SC_ALPHA = 1;
const int SC_ADDITIVE = 2;
const int SC_MULTIPLY = 3;

const int SC_MIRRORED = 1;
const int SC_STYLED = 2;
const int SC_RECEIVES_SHADOWS = 4;
const int SC_IGNORES_FOG = 8;
const int SC_POSED = 16;
const int SC_SPRITE = 32;

const int SC_BOTH_SIDES = 0;
const int SC_BACK_SIDE = 1;
const int SC_FRONT_SIDE = 2;

// The batch's first entry; how many vertices each entry has if they come from scPulledVertices, or else 0;
// whether the geometry has normals; whether it is a multi-draw, for which the first number is that of its first record.
uniform ivec4 scBatch;

#ifdef SC_DECAL
// A decal's fragments work these out for themselves: see decals/projection.glsl.
#define SC_SMOOTH
#define SC_CENTROID
#define SC_PER_VERTEX flat SC_VARYING
#undef SC_SKEWED_CENTROID
// From positions relative to the eye, to the box from -0.5 to 0.5.
flat SC_VARYING mat3x4 scToDecal;
// How the UVs change from a pixel to the next, across and down.
mat2x4 scUvSlopes;
#else
#define SC_SMOOTH SC_VARYING
#define SC_CENTROID centroid SC_VARYING
#define SC_PER_VERTEX centroid SC_VARYING
#endif

// With MSAA, a pixel's centre may lie off its triangle: behind a wall, or in the next cell of an atlas. So values are read
// at the centroid of the samples that it covers. Only those at the centre have true derivatives.
// Positions are relative to the eye. UVs are the first set, then the second.
SC_SMOOTH vec3 scPosition;
SC_SMOOTH vec4 scUvs;
SC_CENTROID vec3 scCoveredPosition;
SC_CENTROID vec4 scCoveredUvs;
SC_CENTROID vec3 scNormal;
SC_PER_VERTEX vec4 scColor;

#ifdef SC_SKEWED_CENTROID
// It is skewed as the others are, and so tells by how much.
centroid SC_VARYING float scOne;
#define SC_AT_CENTROID(value) (value / scOne)
#else
#define SC_AT_CENTROID(value) value
#endif

// Blend mode, side to draw, flags, first texel of the material's own uniforms.
flat SC_VARYING ivec4 scModes;
// Emissive colour, alpha cutoff.
flat SC_VARYING vec4 scEmissiveCutoff;

#ifdef SC_MAPS
// Each slot's layer in its array texture, a byte each.
flat SC_VARYING ivec3 scLayers;
#endif
#ifdef SC_LIT
// Metallic, roughness, specular, occlusion strength.
flat SC_VARYING vec4 scShading;
#endif

#if defined(SC_NORMAL_MAP) || defined(SC_BUMP_MAP) || defined(SC_CLEARCOAT_NORMAL_MAP) || defined(SC_ANISOTROPY)
#define SC_RELIEF
SC_CENTROID vec4 scTangent;
// Normal scale, bump scale.
flat SC_VARYING vec2 scRelief;
#endif

#ifdef SC_VOLUME
// The mesh's mean scale, which its thickness follows.
flat SC_VARYING float scMeanScale;
#endif

#ifdef SC_SURFACE
SC_PER_VERTEX vec4 scCustom;
SC_CENTROID vec3 scObjectPosition;
#endif
