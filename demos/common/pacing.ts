import type { Engine, FrameInfo, View } from 'scengine-ts';

/** In seconds a frame. */
const SLOW = 1 / 15;
const FAST = 1 / 45;
/** Pixels drawn for each CSS pixel, at the least. */
const COARSEST = 0.5;
const REST_MS = 600;

/** The speed at which demos start to move by themselves: 0 for those who have asked for less motion. */
export const motion = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 1;

/** Draws fewer pixels while frames are slow, as on a software renderer. `?sharp` in the address turns it off. */
export function adaptResolution(engine: Engine, ...views: View[]): void {
  if (new URLSearchParams(location.search).has('sharp')) return;
  let scale = 1;
  let slowFrames = 0;
  let fastFrames = 0;
  engine.on('frame', ({ delta }) => {
    // It decides on several frames in a row, so that one slow frame from a compile or a hidden tab has no effect.
    slowFrames = delta > SLOW ? slowFrames + 1 : 0;
    fastFrames = delta < FAST ? fastFrames + 1 : 0;
    if (slowFrames < 3 && fastFrames < 120) return;
    const wanted = scale * (slowFrames > 0 ? Math.sqrt(0.8 * (SLOW / delta)) : 1.25);
    scale = Math.min(Math.max(wanted, COARSEST / engine.pixelRatio), 1);
    slowFrames = fastFrames = 0;
    for (const view of views) view.resolutionScale = scale;
  });
}

/**
 * As `engine.run`, but it rests while the canvas is scrolled out of sight. Slow frames hold up the whole page,
 * so after one it also rests while the user is busy with the rest of the page.
 */
export function runWhileSeen(engine: Engine, canvas: Element, onFrame: (frame: FrameInfo) => void): void {
  let isSeen = false;
  let isSlow = false;
  let timer = 0;
  const resume = (): void => (isSeen ? engine.run(onFrame) : engine.stop());
  const giveWay = ({ type, target }: Event): void => {
    if (!isSlow || (target === canvas && type !== 'wheel')) return;
    engine.stop();
    clearTimeout(timer);
    timer = setTimeout(resume, REST_MS);
  };
  engine.on('frame', ({ delta }) => {
    // The first frame after a rest has no delta.
    if (delta > 0) isSlow = delta > 2 * SLOW;
  });
  for (const type of ['scroll', 'wheel', 'pointermove', 'focusin'])
    addEventListener(type, giveWay, { passive: true });
  new IntersectionObserver((entries) => {
    isSeen = entries.at(-1)!.isIntersecting;
    resume();
  }).observe(canvas);
}
