import color from '../../../shaders/common/color.glsl';
import globals from '../../../shaders/common/globals.glsl';
import math from '../../../shaders/common/math.glsl';
import table from '../../../shaders/common/table.glsl';
import brdf from '../../../shaders/light/brdf.glsl';
import lighting from '../../../shaders/light/lighting.glsl';
import blend from '../../../shaders/mesh/blend.glsl';
import cutout from '../../../shaders/mesh/cutout.glsl';
import meshFragment from '../../../shaders/mesh/fragment-stage.glsl';
import instance from '../../../shaders/mesh/instance.glsl';
import relief from '../../../shaders/mesh/relief.glsl';
import surface from '../../../shaders/mesh/surface.glsl';
import varyings from '../../../shaders/mesh/varyings.glsl';
import meshVertex from '../../../shaders/mesh/vertex-stage.glsl';
import screenFragment from '../../../shaders/screen/fragment-stage.glsl';
import screenVertex from '../../../shaders/screen/vertex-stage.glsl';

/** The files that the engine's own programs are joined from, by their path in shaders/. */
export const ENGINE_FILES: Readonly<Record<string, string>> = {
  'common/color.glsl': color,
  'common/globals.glsl': globals,
  'common/math.glsl': math,
  'common/table.glsl': table,
  'light/brdf.glsl': brdf,
  'light/lighting.glsl': lighting,
  'mesh/blend.glsl': blend,
  'mesh/cutout.glsl': cutout,
  'mesh/fragment-stage.glsl': meshFragment,
  'mesh/instance.glsl': instance,
  'mesh/relief.glsl': relief,
  'mesh/surface.glsl': surface,
  'mesh/varyings.glsl': varyings,
  'mesh/vertex-stage.glsl': meshVertex,
  'screen/fragment-stage.glsl': screenFragment,
  'screen/vertex-stage.glsl': screenVertex,
};
