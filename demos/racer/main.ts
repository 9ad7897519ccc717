// The racer. sim/ flies the ships and knows no page, draw/ shows them with the engine, and game/ joins the two.
import { StatsOverlay } from 'scengine-ts';
import { showError, showUncaughtErrors } from '../common/errors.js';
import { Stage } from './draw/stage.js';
import { Game } from './game/game.js';
import { clamp } from './maths/scalar.js';
import { Saves } from './storage/saves.js';
import { find } from './ui/dom.js';

/** In seconds. After a longer stall the race falls behind the clock, rather than leaping ahead. */
const LONGEST_FRAME = 0.5;

function play(): void {
  const stage = new Stage(find<HTMLCanvasElement>('canvas'));
  stage.engine.on('error', showError);
  new StatsOverlay(stage.engine, { parent: find('#statistics'), details: false });
  const game = new Game(stage, new Saves(() => localStorage));

  let last: number | undefined;
  requestAnimationFrame(function tick(now: number): void {
    requestAnimationFrame(tick);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    game.frame(clamp(seconds, 0, LONGEST_FRAME));
  });
}

showUncaughtErrors();
try {
  play();
} catch (error) {
  document.body.dataset.screen = 'failed';
  showError(error);
}
