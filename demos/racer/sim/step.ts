/** In seconds. The simulation only ever moves by this much, so that it is the same at any frame rate. */
export const STEP = 1 / 120;
