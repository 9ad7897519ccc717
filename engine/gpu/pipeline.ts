import type { GpuProgram } from './program.js';

/** Colours are premultiplied, so `'over'` serves both alpha and additive blending. */
export type Blending = 'none' | 'over' | 'multiply';

export interface FixedState {
  readonly blending: Blending;
  /** Depth is reversed: nearer is greater. */
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  readonly cullBackFaces: boolean;
  readonly alphaToCoverage: boolean;
}

/** All that a draw needs but its inputs. It never changes once made. */
export interface Pipeline extends FixedState {
  readonly program: GpuProgram;
}

export function createPipeline(program: GpuProgram, state: Partial<FixedState> = {}): Pipeline {
  return {
    program,
    blending: state.blending ?? 'none',
    depthTest: state.depthTest ?? false,
    depthWrite: state.depthWrite ?? false,
    cullBackFaces: state.cullBackFaces ?? false,
    alphaToCoverage: state.alphaToCoverage ?? false,
  };
}
