import type { ViewPlan } from './view-plan.js';

/** Rises whenever the shadow of a material's meshes may have changed. */
export function depthVersionOf(materialId: number, { frame, store, gpuScene, services }: ViewPlan): number {
  const material = store.meshes.materials.items[materialId];
  if (!material) return Infinity;
  const binding = gpuScene.materials.bindingOf(materialId, material);
  binding.refresh(frame.inputs);
  const { group } = binding;
  let newest = binding.depthVersion;
  if (!group?.shapesDepth) return newest;
  const { shaping } = group.variants!.source;
  for (const { texture, sampler } of group.inputs) {
    const counts =
      shaping.readsSurface ||
      material._filtersLight ||
      sampler === 'scMap' ||
      shaping.uniforms.includes(sampler);
    if (counts) newest = Math.max(newest, services.textures.versionOf(texture));
  }
  return newest;
}
