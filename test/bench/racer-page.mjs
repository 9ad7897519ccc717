// The half of racer.mjs that runs in the page.
import { COURSES } from '../../demos/racer/courses/catalogue.js';
import { Stage } from '../../demos/racer/draw/stage.js';
import { IDLE } from '../../demos/racer/sim/controls.js';
import { Race } from '../../demos/racer/sim/race.js';
import { median } from './report.mjs';
import { skipPixels } from './skip-pixels.mjs';

const LAP_SECONDS = 30;
const STEP = 1 / 20;

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style = 'position: fixed; inset: 0; width: 100%; height: 100%';
const stage = new Stage(canvas);
const gl = canvas.getContext('webgl2');

function startRace(course, quality) {
  const race = new Race({ course, players: 1, difficulty: 'hard' });
  race.autopilot = true;
  stage.governor.quality = quality;
  stage.start(race);
  return race;
}

function advance(race, delta) {
  for (const event of race.advance(delta, () => IDLE)) stage.react(event);
}

/** Flies a lap, and gives the medians of a frame's milliseconds and draws. */
async function fly(race, delta, waitsForPixels) {
  const times = [];
  const draws = [];
  skipPixels(gl, !waitsForPixels);
  while (race.time < LAP_SECONDS) {
    advance(race, delta);
    const start = performance.now();
    stage.draw({ blend: race.blend, delta, ghost: null });
    if (waitsForPixels) await stage.engine.readPixels();
    times.push(performance.now() - start);
    draws.push(stage.engine.stats.drawCalls);
    await new Promise((resolve) => setTimeout(resolve));
  }
  skipPixels(gl, false);
  return { ms: Number(median(times).toFixed(1)), draws: median(draws) };
}

export async function measure() {
  const rows = {};
  for (const { id, build } of COURSES) {
    const course = build();
    await stage.load(course);
    const high = await fly(startRace(course, 'high'), STEP, false);
    const low = await fly(startRace(course, 'low'), STEP, false);
    const whole = await fly(startRace(course, 'low'), 0.5, true);
    rows[id] = {
      'high ms': high.ms,
      'high draws': high.draws,
      'low ms': low.ms,
      'low draws': low.draws,
      'low, whole frame ms': whole.ms,
    };
  }
  return rows;
}

export async function photograph({ course: id, time }) {
  const course = COURSES.find((entry) => entry.id === id).build();
  await stage.load(course);
  const race = startRace(course, 'high');
  while (race.time < time) {
    advance(race, STEP);
    // The last few frames fill the shadow maps and the exhausts.
    skipPixels(gl, race.time < time - 2 * STEP);
    stage.draw({ blend: race.blend, delta: STEP, ghost: null });
  }
  return canvas.toDataURL('image/jpeg', 0.85);
}
