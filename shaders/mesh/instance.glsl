// One mesh's row of the instance table. render/gpu-scene/instance-table.ts writes it.
#include "../common/globals.glsl"
#include "../common/table.glsl"
#include "varyings.glsl"

uniform isampler2D scInstances;
uniform isampler2D scStyles;

mat3 scMeshAxes;
// Relative to the eye.
vec3 scMeshOrigin;
int scMeshMaterial;
int scMeshFlags;
vec3 scMeshTint = vec3(1.0);
vec4 scMeshCustom = vec4(0.0);
// The address of its pose or, for a sprite, its roll.
float scMeshExtra = 0.0;

void scReadInstance(int slot) {
  vec4 x = scMovingFloats(scInstances, scPastInstances, 4 * slot);
  vec4 y = scMovingFloats(scInstances, scPastInstances, 4 * slot + 1);
  vec4 z = scMovingFloats(scInstances, scPastInstances, 4 * slot + 2);
  ivec4 cell = ivec4(scMovingInts(scInstances, scPastInstances, 4 * slot + 3).xyz, scTableInts(scInstances, 4 * slot + 3).w);
  // Cells are subtracted as integers, so precision does not depend on the distance from the world's origin.
  scMeshOrigin = vec3(cell.xyz - scEyeCell.xyz) * SC_CELL_SIZE + (vec3(x.w, y.w, z.w) - scEyeOffset);
  scMeshAxes = mat3(x.xyz, y.xyz, z.xyz);
  scMeshMaterial = cell.w >> 6;
  scMeshFlags = cell.w & 63;
  if ((scMeshFlags & SC_STYLED) != 0) {
    vec4 tintAndExtra = scTableFloats(scStyles, 2 * slot);
    scMeshTint = tintAndExtra.rgb;
    scMeshExtra = tintAndExtra.w;
    scMeshCustom = scMovingFloats(scStyles, scPastStyles, 2 * slot + 1);
  }
#ifndef SC_STATIC
  if ((scMeshFlags & SC_SPRITE) != 0) {
    vec2 roll = vec2(cos(scMeshExtra), sin(scMeshExtra));
    float width = length(x.xyz) * ((scMeshFlags & SC_MIRRORED) != 0 ? -1.0 : 1.0);
    vec3 right = roll.x * scEyeRight + roll.y * scEyeUp;
    scMeshAxes = mat3(width * right, length(y.xyz) * cross(scEyeBack, right), scEyeBack);
  }
#endif
}
