#define SC_VARYING out
#ifdef SC_MOTION
#include "../taa/past.glsl"
#endif
#include "../common/color.glsl"
#include "../common/math.glsl"
#include "instance.glsl"
#include "varyings.glsl"
#include "../hooks/vertex-functions"

layout(location = 0) in vec3 scInPosition;
layout(location = 1) in vec3 scInNormal;
layout(location = 2) in vec2 scInUv;
layout(location = 3) in vec4 scInColor;
layout(location = 4) in vec4 scInTangent;
layout(location = 5) in vec2 scInUv2;

// The meshes of a view in drawing order, two entries a texel. render/draw/batches.ts writes them.
uniform isampler2D scEntries;
uniform isampler2D scPulledVertices;
uniform isampler2D scMaterials;
uniform isampler2D scUniforms;

// Passes must agree on depth.
invariant gl_Position;

struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 custom;
  vec3 worldOffset;
  vec2 uv2;
};

// What users read as `v.worldPosition`: see shader/user-code.ts.
vec3 scWorldPosition;

#include "user-code"

ivec2 scEntry(int index) {
  ivec4 pair = scTableInts(scEntries, index >> 1);
  return (index & 1) == 0 ? pair.xy : pair.zw;
}

void scShadeVertex() {
#ifdef SC_STATIC
  const bool pulled = false;
#else
  bool pulled = scBatch.y > 0;
#endif
  int entryInBatch = pulled ? gl_VertexID / scBatch.y : gl_InstanceID;
  int firstEntry = scBatch.x;
#ifdef SC_MULTI_DRAW
  if (scBatch.w != 0) firstEntry = scEntry(scBatch.x + gl_DrawID).x;
#endif
  ivec2 entry = scEntry(firstEntry + entryInBatch);
  scReadInstance(entry.x >> 2);
  bool mirrored = (scMeshFlags & SC_MIRRORED) != 0;

  vec3 position = scInPosition;
  vec3 normal = scInNormal;
  vec2 uv = scInUv;
  vec4 color = scInColor;
  bool padding = false;
  if (pulled) {
    int corner = gl_VertexID - entryInBatch * scBatch.y;
    padding = corner >= 3 * (entry.y & 127);
    // Swapping the first and last corner of each triangle restores a mirrored mesh's winding.
    if (mirrored) corner += 2 - 2 * (corner % 3);
    int texel = 3 * ((entry.y >> 8) + (padding ? 0 : corner));
    vec4 positionU = scTableFloats(scPulledVertices, texel);
    vec4 normalV = scTableFloats(scPulledVertices, texel + 1);
    position = positionU.xyz;
    normal = normalV.xyz;
    uv = vec2(positionU.w, normalV.w);
    if ((entry.y & 128) != 0) color = scTableFloats(scPulledVertices, texel + 2);
  }

  vec3 tangent = scInTangent.xyz;
#ifndef SC_STATIC
#include "../hooks/vertex-deform"
#endif

#ifndef SC_DEPTH_ONLY
  int row = 5 * scMeshMaterial;
  ivec4 extras = scTableInts(scMaterials, row + 3);
  scModes = ivec4(extras.w & 3, entry.x & 3, scMeshFlags | (extras.w & SC_IGNORES_FOG), extras.w >> 4);
#ifdef SC_VERTEX
  scLoadUniforms(scModes.w);
  Vertex v = Vertex(position, normal, uv, scMeshCustom, vec3(0.0), scInUv2);
  scWorldPosition = scMeshAxes * position + scMeshOrigin + scEyeInWorld;
  vertex(v);
  position = v.position;
  normal = v.normal;
  uv = v.uv;
  scMeshCustom = v.custom;
  scMeshOrigin += v.worldOffset;
#endif
#endif

  scPosition = scMeshAxes * position + scMeshOrigin;
#ifdef SC_AVOIDS_EYE_PLANE
  // SwiftShader garbles a triangle with a vertex at w = 0, which round numbers easily produce. Such a vertex
  // is moved just behind the eye.
  vec4 clip = scViewProjection * vec4(scPosition, 1.0);
  float margin = 1e-7 * dot(abs(clip.xy), view.size);
  if (!scOrthographic && abs(clip.w) < margin) scPosition += (clip.w + margin) * scEyeBack;
#endif
  gl_Position = padding ? vec4(2.0, 2.0, 2.0, 1.0) : scViewProjection * vec4(scPosition, 1.0);
#ifdef SC_DEPTH_ONLY
  gl_PointSize = 1.0;
#else
  gl_PointSize = intBitsToFloat(extras.z) * scSceneScale;
  float handedness = mirrored ? -1.0 : 1.0;
  scNormal = scUnit(scCofactors(scMeshAxes) * normal) * handedness;
#if defined(SC_MAP_TRANSFORMS) || defined(SC_SURFACE)
  scCoveredUvs = scUvs = vec4(uv, scInUv2);
#else
  scCoveredUvs = scUvs = vec4(uv, 0.0, 0.0);
#endif
  // A level of detail may lie under the surface that casts its shadows. So it is lit as if it were lifted by its error.
  scCoveredPosition = scPosition + (pulled ? 0.0 : intBitsToFloat(entry.y)) * length(scMeshAxes[1]) * scNormal;
#ifdef SC_MAPS
  scLayers = scTableInts(scMaterials, row + 4).xyz;
#endif
#ifdef SC_SKEWED_CENTROID
  // A constant would be optimised away.
  scOne = float(entry.x >= 0);
#endif
  scColor = color * vec4(scMeshTint, 1.0) * scTableFloats(scMaterials, row);
  scEmissiveCutoff = scTableFloats(scMaterials, row + 1);
#ifdef SC_LIT
  scShading = scTableFloats(scMaterials, row + 2);
#endif
#ifdef SC_RELIEF
  scTangent = vec4(scUnit(scMeshAxes * tangent), scInTangent.w * handedness);
  scRelief = intBitsToFloat(extras.xy);
#endif
#ifdef SC_DECAL
  mat3 toBox = inverse(scMeshAxes * mat3(2.0 * abs(position.x), 0, 0, 0, 2.0 * abs(position.y), 0, 0, 0, 2.0 * abs(position.z)));
  scToDecal = transpose(mat4x3(toBox[0], toBox[1], toBox[2], -(toBox * scMeshOrigin)));
#endif
#ifdef SC_VOLUME
  scMeanScale = pow(max(abs(determinant(scMeshAxes)), 1e-30), 1.0 / 3.0);
#endif
#ifdef SC_SURFACE
  scCustom = scMeshCustom;
  scObjectPosition = position;
#endif
#endif
}

void main() {
#ifdef SC_MOTION
  scIsPast = true;
  scShadeVertex();
  scPastPosition = scPosition;
  scIsPast = false;
#endif
  scShadeVertex();
}
