// The half of racer.mjs that runs in the page.
import { COURSES } from '../../demos/racer/courses/catalogue.js';
import { Stage } from '../../demos/racer/draw/stage.js';
import { IDLE } from '../../demos/racer/sim/controls.js';
import { Race } from '../../demos/racer/sim/race.js';
import { median } from './report.mjs';
import { skipPixels } from './skip-pixels.mjs';

const LAP_SECONDS = 30;
const STEP = 1 / 10;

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
    // A whole frame is slow, so those are taken further apart.
    for (let step = 0; step < (waitsForPixels ? 6 : 1); step++) advance(race, delta);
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

let loaded;

export async function photograph({
  course: id,
  time,
  quality = 'high',
  frames = 7,
  settling = 36,
  type = 'image/jpeg',
}) {
  if (loaded?.id !== id) await stage.load((loaded = COURSES.find((entry) => entry.id === id).build()));
  const race = startRace(loaded, quality);
  const drawFrames = async (count, scale) => {
    canvas.style.width = canvas.style.height = `${scale}%`;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    for (let frame = 0; frame < count; frame++) {
      advance(race, 1 / 120);
      stage.draw({ blend: race.blend, delta: 1 / 120, ghost: null });
      await stage.engine.readPixels();
    }
  };
  while (race.time < time) race.advance(STEP, () => IDLE);
  // Small frames settle the light and fill the trails. Whole ones are then gathered.
  await drawFrames(settling, 8);
  await drawFrames(frames, 100);
  return canvas.toDataURL(type, 0.87);
}
