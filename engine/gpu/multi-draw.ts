/** The most draws in one call. mesh/vertex-stage.glsl has it too. */
export const MOST_MERGED_DRAWS = 64;

export interface MultiDrawExtension {
  multiDrawElementsInstancedWEBGL(
    mode: number,
    counts: Int32Array,
    countsStart: number,
    type: number,
    byteOffsets: Int32Array,
    byteOffsetsStart: number,
    instanceCounts: Int32Array,
    instanceCountsStart: number,
    drawCount: number,
  ): void;
}

/** Instanced draws of triangles from one buffer of 16-bit indices, to be made in one call. */
export class MergedDraws {
  readonly indexCounts = new Int32Array(MOST_MERGED_DRAWS);
  readonly byteOffsets = new Int32Array(MOST_MERGED_DRAWS);
  readonly instanceCounts = new Int32Array(MOST_MERGED_DRAWS);
  /** How many instances come before each draw's, which the shader looks up by `gl_DrawID`. */
  readonly instanceStarts = new Int32Array(MOST_MERGED_DRAWS);
  length = 0;

  add(firstIndex: number, indexCount: number, instanceStart: number, instanceCount: number): void {
    const draw = this.length++;
    this.byteOffsets[draw] = 2 * firstIndex;
    this.indexCounts[draw] = indexCount;
    this.instanceStarts[draw] = instanceStart;
    this.instanceCounts[draw] = instanceCount;
  }
}
