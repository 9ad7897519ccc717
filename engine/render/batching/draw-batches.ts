import type { Device } from '../../gpu/device.js';
import type { GpuProgram } from '../../gpu/program.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { ViewFrame } from '../view/view-plan.js';
import type { Batch } from '../draw/batches.js';
import type { DrawGroup, Purpose } from '../draw/draw-group.js';
import type { DrawList } from '../draw/draw-list.js';
import type { SortedIndices } from '../../features/transparency/sorted-indices.js';

/** Draws a list's batches from `start` up to `end` into the open pass. */
export function drawBatches(
  frame: ViewFrame,
  list: DrawList,
  start: number,
  end: number,
  purpose: Purpose,
): void {
  const { device, services } = frame.renderer;
  const { batches, sortedIndices } = list;
  let bound: DrawGroup | null = null;
  let program: GpuProgram | null = null;
  offerTables(frame, list);
  // An overriding material is the only row of a table of its own.
  const materialMask = list.override ? 0 : -1;
  for (let index = start; index < end; index++) {
    const batch = batches.items[index];
    if (batch.node) {
      batch.node._draw(frame);
      bound = null;
      continue;
    }
    if (batch.group !== bound) program = bindGroup(frame, (bound = batch.group!), purpose);
    const morphs = batch.geometry?.morphs;
    if (morphs) device.setTexture(program!.samplers.find(isMorphs)!.unit, morphs.texture!);
    const hasNormals = !batch.geometry || batch.geometry.hasNormals;
    program!.setBatch(batch.firstEntry, 3 * batch.stride, materialMask, hasNormals ? 1 : 0);
    // Targets are stored top row first, which turns counter-clockwise faces clockwise.
    device.setFrontFace(!batch.mirrored);
    drawBatch(device, batch, sortedIndices);
    if (purpose === 'color') services.counters.triangles += batch.triangles;
  }
}

function isMorphs({ name }: { name: string }): boolean {
  return name === 'scMorphs';
}

/** A table's texture is replaced when it grows, which a nested view may have made it do. */
function offerTables({ textures, renderer }: ViewFrame, drawList: DrawList): void {
  const { instances, styles, poses } = drawList.tables;
  const { materials } = drawList.override?.tables ?? drawList.tables;
  const blank = renderer.blanks.table;
  textures.scEntries = drawList.entries.texture ?? blank;
  textures.scInstances = instances.texture ?? blank;
  textures.scStyles = styles.texture ?? blank;
  textures.scPoses = poses.texture ?? blank;
  textures.scMorphs = blank;
  textures.scMaterials = materials.rows.texture ?? blank;
  textures.scUniforms = materials.uniforms.texture ?? blank;
  textures.scCorners = renderer.corners.table.texture ?? blank;
}

function bindGroup(frame: ViewFrame, group: DrawGroup, purpose: Purpose): GpuProgram {
  const { device } = frame.renderer;
  const pipeline = group.pipeline(purpose === 'color' ? frame.renderer.colorPurpose : purpose);
  device.setPipeline(pipeline);
  device.setUniformBlock(frame.block);
  const { samplers } = pipeline.program;
  for (let i = 0; i < samplers.length; i++) {
    const { name, unit } = samplers[i];
    const own: GpuTexture | undefined = group.textures[name];
    device.setTexture(unit, own ?? frame.textures[name]);
  }
  return pipeline.program;
}

function drawBatch(device: Device, batch: Batch, sortedIndices: SortedIndices): void {
  if (!batch.geometry) {
    device.draw('triangles', null, 3 * batch.stride * batch.entryCount);
    return;
  }
  const { entryCount, firstSortedIndex } = batch;
  const { placement, cornerCount, geometry } = batch.geometry;
  const { mode } = geometry;
  const { vertexArray, indices, wide } = placement!.page;
  if (firstSortedIndex >= 0) {
    device.drawIndexed(
      mode,
      vertexArray!,
      sortedIndices.buffer!,
      true,
      firstSortedIndex,
      cornerCount,
      entryCount,
    );
  } else if (indices) {
    device.drawIndexed(mode, vertexArray!, indices, wide, placement!.firstIndex, cornerCount, entryCount);
  } else {
    device.draw(mode, vertexArray, cornerCount, entryCount);
  }
}
