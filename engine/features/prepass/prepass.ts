import type { Pass } from '../../render/pass.js';

/** Draws the depth of what is opaque, with its normal, roughness and reflectance. */
export const surfacesPass: Pass = {
  name: 'surfaces',
  reads: ['textures'],
  writes: ['surfaces'],
  run(frame): void {
    const { device } = frame.renderer;
    frame.surfaces = frame.borrowForFrame(device.capabilities.floatTargets ? 'rgba16f' : 'rgba8', 'surfaces');
    frame.depth ??= frame.surfaces;
    device.beginPass(frame.surfaces.target);
    device.clearColor(0, 0, 0, 0);
    device.clearDepth();
    frame.meshes.drawOpaque('surfaces');
  },
};

/** Draws the depth of what is opaque into a texture, which the multisampled scene's own depth cannot be. */
export const depthPass: Pass = {
  name: 'depth',
  reads: ['textures'],
  writes: ['depth'],
  run(frame): void {
    // Reflections will need the surfaces, whose pass gives depth too.
    if (frame.state._selection.reflections.length > 0) frame.produce('surfaces');
    if (frame.depth) return;
    const { device } = frame.renderer;
    frame.depth = frame.borrowForFrame('depth32f');
    device.beginPass(frame.depth.target);
    device.clearDepth();
    frame.meshes.drawOpaque('depth');
  },
};
