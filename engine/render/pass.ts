import type { Renderer } from './view/renderer.js';
import type { ViewFrame } from './view/view-plan.js';
import type { View } from './view/view.js';

/** What passes hand on to one another. Several passes may write one product, each in its turn. */
export type Product =
  'textures' | 'shadows' | 'lighting' | 'surfaces' | 'depth' | 'scene' | 'light' | 'display' | 'output';

/** The seam for one step of drawing a view. It holds no state, so engines can share it. */
export interface Pass {
  /** Its name in `engine.stats.passes`. */
  readonly name: string;
  readonly reads: readonly Product[];
  readonly writes: readonly Product[];
  /** Whether this view has any use for it. Default `true`. */
  applies?(frame: ViewFrame): boolean;
  run(frame: ViewFrame): void;
  /** Makes ahead of time what it would make when the view is first drawn. */
  prepare?(renderer: Renderer, view: View): void;
}

/**
 * Runs an ordered list of passes for one view, backwards from what is asked for, so a pass that nothing reads
 * does not run. A pass may also ask for a product while it runs.
 */
export class PassRunner {
  readonly #passes: readonly Pass[];
  readonly #frame: ViewFrame;
  readonly #run: (pass: Pass, frame: ViewFrame) => void;
  /** One bit a pass. */
  #considered = 0;
  #running: number;

  constructor(passes: readonly Pass[], frame: ViewFrame, run: (pass: Pass, frame: ViewFrame) => void) {
    this.#passes = passes;
    this.#frame = frame;
    this.#run = run;
    this.#running = passes.length;
  }

  reset(): void {
    this.#considered = 0;
    this.#running = this.#passes.length;
  }

  /** Runs whichever of the passes before the running one write `product` and have not run yet. */
  produce(product: Product): void {
    const asking = this.#running;
    for (let index = 0; index < asking; index++) {
      const pass = this.#passes[index];
      if (this.#considered & (1 << index) || !pass.writes.includes(product)) continue;
      this.#considered |= 1 << index;
      if (pass.applies?.(this.#frame) === false) continue;
      this.#running = index;
      for (let read = 0; read < pass.reads.length; read++) this.produce(pass.reads[read]);
      this.#run(pass, this.#frame);
      this.#running = asking;
    }
  }
}
