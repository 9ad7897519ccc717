import { Light } from '../../features/lighting/light.js';
import { DrawGroups, type DrawGroup, type Purpose } from '../draw/draw-group.js';
import type { PooledImage } from '../../graph/image-pool.js';
import type { Renderer } from '../view/renderer.js';
import type { View } from '../view/view.js';

/**
 * Drivers finish compiling only at a program's first draw with each state and kind of target, so this makes
 * those draws, with a triangle that covers nothing.
 */
export function warmUp(renderer: Renderer, view: View, needsSurfaces: boolean): void {
  const { device, targets, meshShaders } = renderer;
  const store = view.scene._store;
  const table = new DrawGroups(meshShaders.plain);
  const groups = new Set<DrawGroup>();
  for (const material of store.meshes.materials.items) {
    const revision = material && meshShaders.shaderOf(material).revision(material);
    if (revision) groups.add(table.groupOf(material, revision, []));
  }

  const kind = view.antialias && device.capabilities.samples > 1 ? 'multisampled' : 'with-depth';
  drawEach(renderer, groups, renderer.colorPurpose, targets.borrow(1, 1, device.hdrFormat, kind));
  if (needsSurfaces) {
    const solid = [...groups].filter(({ state }) => state.blending === 'none');
    drawEach(
      renderer,
      solid,
      'surfaces',
      targets.borrow(1, 1, device.capabilities.floatTargets ? 'rgba16f' : 'rgba8', 'surfaces'),
    );
  }
  if (store.group(Light).nodes.some((light) => light.shadows)) {
    drawEach(renderer, groups, 'sunShadow', targets.borrow(1, 1, 'depth32f'));
    drawEach(renderer, groups, 'lampShadow', targets.borrow(1, 1, 'depth32f'));
  }
}

function drawEach(
  { device, blanks, outsideViews }: Renderer,
  groups: Iterable<DrawGroup>,
  purpose: Purpose,
  image: PooledImage,
): void {
  device.beginPass(image.target);
  device.setUniformBlock(outsideViews.block);
  device.setFrontFace(true);
  for (const group of groups) {
    const pipeline = group.pipeline(purpose);
    device.setPipeline(pipeline);
    for (const { unit, kind } of pipeline.program.samplers)
      device.setTexture(unit, blanks[kind === 'flat' ? 'white' : kind]);
    device.draw('triangles', null, 3);
  }
  image.inUse = false;
}
