// One mesh's row of the instance table. render/gpu-scene/instance-table.ts writes it.
#include "../common/globals.glsl"
#include "../common/table.glsl"
#include "varyings.glsl"

const float SC_CELL_SIZE = 256.0;

uniform isampler2D scInstances;
uniform isampler2D scStyles;

struct ScInstance {
  mat3 axes;
  // Relative to the eye.
  vec3 origin;
  int material;
  int flags;
  vec3 tint;
  vec4 custom;
  // The address of its pose or, for a sprite, its roll.
  float extra;
};

ScInstance scReadInstance(int slot) {
  vec4 x = scTableFloats(scInstances, 4 * slot);
  vec4 y = scTableFloats(scInstances, 4 * slot + 1);
  vec4 z = scTableFloats(scInstances, 4 * slot + 2);
  ivec4 cell = scTableInts(scInstances, 4 * slot + 3);
  // Cells are subtracted as integers, so precision does not depend on the distance from the world's origin.
  vec3 origin = vec3(cell.xyz - scEyeCell) * SC_CELL_SIZE + (vec3(x.w, y.w, z.w) - scEyeOffset);
  ScInstance instance =
    ScInstance(mat3(x.xyz, y.xyz, z.xyz), origin, cell.w >> 6, cell.w & 63, vec3(1.0), vec4(0.0), 0.0);
  if ((instance.flags & SC_STYLED) != 0) {
    vec4 tintAndExtra = scTableFloats(scStyles, 2 * slot);
    instance.tint = tintAndExtra.rgb;
    instance.extra = tintAndExtra.w;
    instance.custom = scTableFloats(scStyles, 2 * slot + 1);
  }
  if ((instance.flags & SC_SPRITE) != 0) {
    vec2 roll = vec2(cos(instance.extra), sin(instance.extra));
    float width = length(x.xyz) * ((instance.flags & SC_MIRRORED) != 0 ? -1.0 : 1.0);
    vec3 right = roll.x * scEyeRight + roll.y * scEyeUp;
    instance.axes = mat3(width * right, length(y.xyz) * cross(scEyeBack, right), scEyeBack);
  }
  return instance;
}
