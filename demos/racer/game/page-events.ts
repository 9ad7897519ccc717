import type { Action } from './actions.js';

export function onAction(listener: (action: Action) => void): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-action]')) {
    const act = (): void => listener(button.dataset.action as Action);
    button.addEventListener('click', act);
    // A finger makes no click while another is on the stick.
    if (button.dataset.action === 'pause') button.addEventListener('pointerup', act);
  }
}

/** Whatever lets a page start its audio. */
export function onGesture(listener: () => void): void {
  for (const type of ['pointerup', 'keydown']) addEventListener(type, listener, { capture: true });
}

/** When the player turns to another window or tab. */
export function onAbsence(listener: () => void): void {
  addEventListener('blur', listener);
  document.addEventListener('visibilitychange', () => document.hidden && listener());
}

/** Lets the page show that it is busy, before work that holds the thread. */
export function nextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
