// Morphs and skins. features/skinning/mesh-pose.ts lays a pose out: counts; three rows for each joint; each morph in use.
#include "../common/table.glsl"

layout(location = 6) in vec4 scInJoints;
layout(location = 7) in vec4 scInWeights;

uniform isampler2D scPoses;
// Position, normal and tangent, for each vertex of each of the geometry's morph targets.
uniform isampler2D scMorphs;

void scApplyPose(int pose, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
  ivec3 counts = ivec3(scTableFloats(scPoses, pose).xyz);
#ifdef SC_MOTION
  // Other morphs may have been in use, unless the address was another pose's.
  ivec3 past = ivec3(scMovingFloats(scPoses, scPastPoses, pose).xyz);
  counts.y = past.xz == counts.xz ? clamp(past.y, 0, 256) : 0;
#endif
  for (int morph = 0; morph < counts.y; morph++) {
    vec2 targetAndWeight = scMovingFloats(scPoses, scPastPoses, pose + 1 + 3 * counts.x + morph).xy;
    int texel = 3 * (int(targetAndWeight.x) * counts.z + gl_VertexID);
    position += targetAndWeight.y * scTableFloats(scMorphs, texel).xyz;
    normal += targetAndWeight.y * scTableFloats(scMorphs, texel + 1).xyz;
    tangent += targetAndWeight.y * scTableFloats(scMorphs, texel + 2).xyz;
  }

  float total = dot(scInWeights, vec4(1.0));
  if (counts.x == 0 || total <= 0.0) return;
  mat3x4 rows = mat3x4(0.0);
  for (int i = 0; i < 4; i++) {
    if (scInWeights[i] == 0.0) continue;
    int texel = pose + 1 + 3 * int(scInJoints[i]);
    mat3x4 joint = mat3x4(scMovingFloats(scPoses, scPastPoses, texel), scMovingFloats(scPoses, scPastPoses, texel + 1), scMovingFloats(scPoses, scPastPoses, texel + 2));
    rows += (scInWeights[i] / total) * joint;
  }
  position = vec4(position, 1.0) * rows;
  mat3 axes = transpose(mat3(rows));
  normal = scUnit(scCofactors(axes) * normal);
  tangent = axes * tangent;
}
