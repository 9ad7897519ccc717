import GUI from 'lil-gui';
import { StatsOverlay, type Engine } from 'scengine-ts';

/** The layout in which the panels float over the picture, in a window so short that they would cover its subject. */
const CRAMPED = matchMedia('(min-width: 800px) and (max-height: 559px)');

/** Adds the statistics, the settings, and a button that folds all the page's panels. It gives the settings. */
export function createPanels(engine: Engine): GUI {
  new StatsOverlay(engine, { parent: document.querySelector('footer')!, details: false });
  const gui = new GUI({ container: document.querySelector('aside')!, title: 'Settings' });
  const button = Object.assign(document.createElement('button'), { type: 'button', className: 'fold' });
  document.querySelector('header nav')!.append(button);

  const fold = (isFolded: boolean): void => {
    document.body.classList.toggle('folded', isFolded);
    button.textContent = isFolded ? 'Show panels' : 'Fold panels';
    gui.open(!isFolded);
    for (const details of document.querySelectorAll<HTMLDetailsElement>('aside details'))
      details.open = !isFolded;
  };
  button.addEventListener('click', () => fold(!document.body.classList.contains('folded')));
  CRAMPED.addEventListener('change', () => fold(CRAMPED.matches));
  fold(CRAMPED.matches);
  return gui;
}
