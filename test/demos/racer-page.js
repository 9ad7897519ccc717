// Drives the racer from outside: the test owns the page's frames and their timestamps.
import { bundle } from '../racer/support/bundled.js';

/** Runs in the page, before the game. */
function takeOver() {
  // A fixed seed for every race.
  Math.random = () => 0.5;
  const gl = WebGL2RenderingContext.prototype;
  const probe = (window.probe = {
    links: 0,
    viewportsWithLines: new Set(),
    objects: new Set(),
    pads: [],
    isDrawing: true,
    skippedMs: 0,
  });
  // The statistics go by this clock, not by the frames' timestamps.
  const realNow = performance.now.bind(performance);
  performance.now = () => realNow() + probe.skippedMs;
  const wrap = (name, wrapper) => {
    const original = gl[name];
    gl[name] = function (...args) {
      return wrapper(() => original.apply(this, args), ...args);
    };
  };
  wrap('linkProgram', (call) => (probe.links++, call()));
  for (const kind of ['Buffer', 'Texture', 'Renderbuffer', 'Framebuffer', 'VertexArray']) {
    wrap(`create${kind}`, (call) => {
      const object = call();
      probe.objects.add(object);
      return object;
    });
    wrap(`delete${kind}`, (call, object) => (probe.objects.delete(object), call()));
  }
  let viewport;
  wrap('viewport', (call, ...area) => ((viewport = String(area)), call()));
  // Pixels are most of a frame's cost in software, so frames that nobody looks at do all but draw.
  for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced']) {
    wrap(name, (call, mode) => {
      if (mode === gl.LINES) probe.viewportsWithLines.add(viewport);
      return probe.isDrawing && call();
    });
  }
  wrap('getExtension', (call, name) => {
    const extension = call();
    if (extension && name === 'WEBGL_multi_draw') {
      const { multiDrawElementsInstancedWEBGL: draw } = Object.getPrototypeOf(extension);
      extension.multiDrawElementsInstancedWEBGL = (...args) => probe.isDrawing && draw.apply(extension, args);
    }
    return extension;
  });
  // The game exposes nothing, so an object is caught as it sets a property that only its class has.
  const capture = (name, property) =>
    Object.defineProperty(Object.prototype, property, {
      set(value) {
        Object.defineProperty((probe[name] = this), property, { value, writable: true });
      },
    });
  capture('race', 'autopilot');
  capture('timekeeper', 'opening');
  navigator.getGamepads = () => probe.pads;
  const { AudioContext: Real } = window;
  window.AudioContext = function () {
    return (probe.audio = new Real());
  };

  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  probe.frame = (seconds, isDrawing) => {
    now += 1000 * seconds;
    probe.isDrawing = isDrawing;
    for (const callback of waiting.splice(0)) callback(now);
    probe.isDrawing = true;
  };
}

/** Runs in the page. Presses player 1's keys until the ship has so many `splits`, and gives the last of them. */
async function flyByKeys(splitCount) {
  const { race, frame } = window.probe;
  const decide = window.pilots.keyPilot(race, { error: 0.02 });
  const held = new Set();
  const hold = (code, isDown) => {
    if (isDown === held.has(code)) return;
    held[isDown ? 'add' : 'delete'](code);
    document.body.dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code, bubbles: true }));
  };
  const { splits } = race.ships[0];
  while (splits.length < splitCount && race.time < 300) {
    const { throttle, steer } = decide();
    hold('KeyW', throttle > 0);
    hold('KeyA', steer < 0);
    hold('KeyD', steer > 0);
    await new Promise((resolve) => setTimeout(resolve));
    frame(0.1, false);
  }
  for (const code of held) hold(code, false);
  return splits[splitCount - 1];
}

/**
 * Opens the racer. It lists its console errors, uncaught errors and GL errors in `faults`, and all that it fetches
 * but scripts in `fetched`.
 */
export async function openRacer(gallery, beforeScripts = () => {}) {
  const screen = { viewport: { width: 800, height: 400 }, deviceScaleFactor: 0.2, hasTouch: true };
  const page = await gallery.newPage(screen);
  page.setDefaultTimeout(200_000);
  const faults = [];
  const fetched = new Set();
  page.on('request', (request) => request.resourceType() !== 'script' && fetched.add(request.url()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /INVALID_|GL_OUT/.test(message.text())) faults.push(message.text());
  });
  await page.addInitScript(takeOver);
  await page.addInitScript(beforeScripts);
  await page.goto(`${gallery.url}racer/`);

  const racer = {
    page,
    faults,
    fetched,
    screen: () => page.getAttribute('body', 'data-screen'),
    text: (selector) => page.locator(selector).first().textContent(),
    probe: (name) => page.evaluate((name) => window.probe[name], name),
    /** As a click, but with no wait for the picture to settle. */
    press: (selector) => page.locator(`${selector}:visible`).dispatchEvent('click'),

    /** Lets game time pass. With `draw`, its last frame is really drawn. */
    pass: (seconds, { step = 0.25, draw = false } = {}) =>
      page.evaluate(
        async ([frames, step, draw]) => {
          for (let i = 1; i <= frames; i++) {
            // Each frame is a task of its own, as in a real loop.
            await new Promise((resolve) => setTimeout(resolve));
            window.probe.frame(step, draw && i === frames);
          }
        },
        [Math.max(Math.round(seconds / step), 1), step, draw],
      ),

    /** Flies player 1 by the keyboard, for so many laps and checkpoints from the grid. Gives the time at the last. */
    async fly({ laps = 0, checkpoints = 0 }) {
      await page.evaluate(
        await bundle(['test/racer/support/key-pilot.js'], { format: 'iife', globalName: 'window.pilots' }),
      );
      const perLap = await page.evaluate(() => window.probe.race.course.checkpoints.length);
      return page.evaluate(flyByKeys, laps * perLap + checkpoints);
    },

    loaded: () =>
      page.waitForFunction(
        () => document.querySelector('#busy').hidden || void window.probe.frame(0, false),
        null,
        { polling: 50 },
      ),

    async restart() {
      await page.keyboard.press('Backspace');
      await racer.press('[data-action=restart]');
    },

    async toMenu() {
      if ((await racer.screen()) === 'results') await racer.pass(1.25);
      if ((await racer.screen()) === 'race') await page.keyboard.press('Escape');
      if ((await racer.screen()) !== 'menu') await racer.press('[data-action=quit]');
    },

    async start(course, players = 1) {
      await racer.toMenu();
      await racer.press(`.card[value=${course}]`);
      if (players === 2) {
        // A key shows that there is a keyboard.
        await page.keyboard.press('Shift');
        await racer.pass(0);
      }
      await page.dispatchEvent(`[data-setting=players][value="${players}"]`, 'click');
      await racer.press('[data-action=start]');
      await racer.loaded();
    },

    /** Where a player's own dot is on the minimap, from left to right. */
    mapX: (player = 0) =>
      page
        .locator('.minimap .own')
        .nth(player)
        .evaluate((dot) => parseFloat(dot.style.translate)),

    /** Draws a frame, and gives it as 32 x 32 RGBA values. */
    picture: () =>
      page.evaluate(() => {
        window.probe.frame(0.001, true);
        const context = new OffscreenCanvas(32, 32).getContext('2d');
        context.drawImage(document.querySelector('canvas'), 0, 0, 32, 32);
        return [...context.getImageData(0, 0, 32, 32).data];
      }),
  };
  return racer;
}
