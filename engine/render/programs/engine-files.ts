import commonColor from '../../../shaders/common/color.glsl';
import commonDepth from '../../../shaders/common/depth.glsl';
import commonGlobals from '../../../shaders/common/globals.glsl';
import commonGroove from '../../../shaders/post/groove.glsl';
import commonMath from '../../../shaders/common/math.glsl';
import commonSky from '../../../shaders/environment/directions.glsl';
import commonSurfaces from '../../../shaders/prepass/g-buffer.glsl';
import commonTable from '../../../shaders/common/table.glsl';
import lightBrdf from '../../../shaders/lighting/brdf.glsl';
import lightClearcoat from '../../../shaders/lighting/clearcoat.glsl';
import lightLamps from '../../../shaders/lamps/lamps.glsl';
import lightLighting from '../../../shaders/lighting/lighting.glsl';
import lightOcclusion from '../../../shaders/post/occlusion.glsl';
import lightShadows from '../../../shaders/shadows/pcf.glsl';
import meshBlend from '../../../shaders/mesh/blend.glsl';
import meshColorStage from '../../../shaders/mesh/color-stage.glsl';
import meshCutout from '../../../shaders/mesh/cutout.glsl';
import meshDepthStage from '../../../shaders/mesh/depth-stage.glsl';
import meshExtras from '../../../shaders/mesh/extras.glsl';
import meshFragmentCommon from '../../../shaders/mesh/fragment-common.glsl';
import meshInstance from '../../../shaders/mesh/instance.glsl';
import meshPose from '../../../shaders/skinning/pose.glsl';
import meshRelief from '../../../shaders/textures/relief.glsl';
import meshSurface from '../../../shaders/mesh/surface.glsl';
import meshSurfacesStage from '../../../shaders/prepass/g-buffer-stage.glsl';
import meshUserSurface from '../../../shaders/mesh/user-surface.glsl';
import meshVaryings from '../../../shaders/mesh/varyings.glsl';
import meshVertexStage from '../../../shaders/mesh/vertex-stage.glsl';
import screenFragmentStage from '../../../shaders/screen/fragment-stage.glsl';
import screenVertexStage from '../../../shaders/screen/vertex-stage.glsl';

/** The files that the engine's own programs are joined from, by their path in shaders/. */
export const ENGINE_FILES: Readonly<Record<string, string>> = {
  'common/color.glsl': commonColor,
  'common/depth.glsl': commonDepth,
  'common/globals.glsl': commonGlobals,
  'common/groove.glsl': commonGroove,
  'common/math.glsl': commonMath,
  'common/sky.glsl': commonSky,
  'common/surfaces.glsl': commonSurfaces,
  'common/table.glsl': commonTable,
  'light/brdf.glsl': lightBrdf,
  'light/clearcoat.glsl': lightClearcoat,
  'light/lamps.glsl': lightLamps,
  'light/lighting.glsl': lightLighting,
  'light/occlusion.glsl': lightOcclusion,
  'light/shadows.glsl': lightShadows,
  'mesh/blend.glsl': meshBlend,
  'mesh/color-stage.glsl': meshColorStage,
  'mesh/cutout.glsl': meshCutout,
  'mesh/depth-stage.glsl': meshDepthStage,
  'mesh/extras.glsl': meshExtras,
  'mesh/fragment-common.glsl': meshFragmentCommon,
  'mesh/instance.glsl': meshInstance,
  'mesh/pose.glsl': meshPose,
  'mesh/relief.glsl': meshRelief,
  'mesh/surface.glsl': meshSurface,
  'mesh/surfaces-stage.glsl': meshSurfacesStage,
  'mesh/user-surface.glsl': meshUserSurface,
  'mesh/varyings.glsl': meshVaryings,
  'mesh/vertex-stage.glsl': meshVertexStage,
  'screen/fragment-stage.glsl': screenFragmentStage,
  'screen/vertex-stage.glsl': screenVertexStage,
};
