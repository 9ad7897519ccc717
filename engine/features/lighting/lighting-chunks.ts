import brdf from '../../../shaders/lighting/brdf.glsl';
import lighting from '../../../shaders/lighting/lighting.glsl';

/** What every lit material needs. */
export const LIGHTING_CHUNKS = { 'lighting/brdf.glsl': brdf, 'lighting/lighting.glsl': lighting };
