import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { sourceOptions } from '../../.config/bundling.mjs';
import { engineEntry, root } from '../../.config/paths.mjs';
import { startGallery } from './gallery.js';
import { openRacer } from './racer-page.js';

const COURSES = ['canyon', 'city', 'orbit', 'caverns'];

// Compiling is most of the cost, so the tests share one page. Each sets up its own race.
const gallery = await startGallery();
const racer = await openRacer(gallery);
const { page } = racer;
const { keyboard } = page;
afterAll(() => gallery.close());

afterEach(async () => {
  const glError = await page.evaluate(() => {
    window.probe.pads = [];
    // The game pauses at the frame in which it finds a pad gone.
    window.probe.frame(0, false);
    history.replaceState(null, '', '.');
    return document.querySelector('canvas').getContext('webgl2').getError();
  });
  expect({ faults: racer.faults.splice(0), glError }).toEqual({ faults: [], glError: 0 });
});

const useAutopilot = () => page.evaluate(() => history.replaceState(null, '', '?autopilot'));
const speed = async () => Number(await racer.text('.speed'));
const audioState = () =>
  expect.poll(() => page.evaluate(() => window.probe.audio.state), { timeout: 20_000 });
const difference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

async function expectPicture() {
  const picture = await racer.picture();
  const colours = picture.flatMap((_, i) =>
    i % 4 ? [] : String(picture.slice(i, i + 3).map((v) => v >> 4)),
  );
  expect(new Set(colours).size).toBeGreaterThan(15);
}

/** From the grid, which faces up the map: a second's run-up, then a second with `steer` applied. */
async function veer(steer, player = 0) {
  await racer.pass(4);
  const before = await racer.mapX(player);
  await steer();
  await racer.pass(1);
  return (await racer.mapX(player)) - before;
}

async function chooseQuality(quality) {
  await keyboard.press('KeyP');
  await racer.press('[data-action=settings]');
  await racer.press(`[data-setting=quality][value=${quality}]`);
  await keyboard.press('Escape');
  await keyboard.press('KeyP');
}

test('keys lead from the menu into a race, and steer', async () => {
  await racer.loaded();
  await expectPicture();
  expect(await page.locator('script:not([src])').count()).toBe(0);
  expect(
    await page
      .locator('nav a')
      .first()
      .evaluate((link) => link.href),
  ).toBe(gallery.url);
  for (const key of ['ArrowUp', 'ArrowUp', 'Enter', 'ArrowDown', 'ArrowDown', 'Enter'])
    await keyboard.press(key);
  expect([await racer.screen(), await racer.text('.difficulty-name')]).toEqual(['race', 'easy']);
  await racer.pass(1.5);
  expect([await racer.text('.count'), await speed()]).toEqual(['2', 0]);

  const tryKeys = async (thrust, steer) => {
    await racer.restart();
    await keyboard.down(thrust);
    const moved = await veer(() => keyboard.down(steer));
    const picture = await racer.picture();
    for (const key of [thrust, steer]) await keyboard.up(key);
    await racer.pass(0);
    return { way: Math.sign(moved), picture };
  };
  const left = await tryKeys('KeyW', 'KeyA');
  const leftAgain = await tryKeys('ArrowUp', 'ArrowLeft');
  const right = await tryKeys('KeyW', 'KeyD');
  expect([left.way, leftAgain.way, right.way]).toEqual([-1, -1, 1]);
  expect(difference(left.picture, right.picture)).toBeGreaterThan(
    3 + difference(left.picture, leftAgain.picture),
  );
});

test('it pauses in silence on a key, on blur and in a hidden tab, and no key sticks', async () => {
  await racer.start('canyon');
  await keyboard.down('KeyW');
  await racer.pass(4.5);
  const hide = () => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  };
  const blur = () => dispatchEvent(new Event('blur'));
  for (const pause of [
    () => keyboard.press('Escape'),
    () => page.evaluate(hide),
    () => page.evaluate(blur),
  ]) {
    await audioState().toBe('running');
    const clock = await racer.text('.clock');
    await pause();
    await racer.pass(2);
    expect(await racer.screen()).toBe('paused');
    await audioState().toBe('suspended');
    await keyboard.press('Enter');
    await racer.pass(0.25);
    expect((await racer.text('.clock')).slice(2) - clock.slice(2)).toBeCloseTo(0.25, 1);
  }
  const before = await speed();
  await racer.pass(0.5);
  expect(await speed()).toBeLessThan(before);
  await keyboard.up('KeyW');
});

test('autopilot ends a round of the championship and saves nothing, and the boost key does not skip the results', async () => {
  await useAutopilot();
  await racer.start('canyon');
  await racer.toMenu();
  await racer.press('[data-action=championship]');
  const banners = new Set();
  for (let frame = 0; frame < 150 && (await racer.screen()) === 'race'; frame++) {
    await racer.pass(1, { step: 0.5, draw: frame % 15 === 0 });
    banners.add(await racer.text('.banner'));
  }
  expect(await racer.screen()).toBe('results');
  expect(banners).toContain('Final lap');
  expect(await page.locator('#standings tbody tr').count()).toBe(6);
  const [, , ...times] = await page.locator('#standings .is-player td').allTextContents();
  const [first, second, third, total] = times.map((time) => 60 * time[0] + Number(time.slice(2)));
  expect(first + second + third).toBeCloseTo(total, 1);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(
    /times|ghost|opening|championship/,
  );

  expect(await page.locator('#points td:last-child').allTextContents()).toEqual([
    '10',
    '7',
    '5',
    '3',
    '2',
    '1',
  ]);

  const teamsOf = (table) => page.locator(`${table} td:nth-child(2)`).allTextContents();
  const usual = page.viewportSize();
  await page.setViewportSize({ width: 640, height: 360 });
  const { y, height } = await page.locator('#results .in-round.primary').boundingBox();
  await page.setViewportSize(usual);
  expect(y + height).toBeLessThanOrEqual(360);

  for (let tap = 0; tap < 5; tap++) {
    await keyboard.press('Space');
    await racer.pass(0.5);
    expect(await racer.screen()).toBe('results');
  }
  await racer.pass(10, { step: 0.5 });
  expect(await teamsOf('#standings')).toEqual(await teamsOf('#points'));
  await keyboard.press('Space');
  await racer.loaded();
  expect([await racer.screen(), await racer.text('.course-name')]).toEqual(['race', 'Neon Harbour']);
});

test('Backspace asks before it throws a race away', async () => {
  await racer.start('canyon');
  await racer.pass(5);
  await keyboard.press('Backspace');
  await racer.pass(2);
  expect(await racer.screen()).toBe('restart');
  await keyboard.press('Enter');
  await racer.pass(0.25);
  expect(Number((await racer.text('.clock')).slice(2))).toBeCloseTo(2.25, 1);
  await racer.restart();
  await racer.pass(0.5);
  expect(await racer.text('.count')).toBe('3');
});

test("two players' keys work at once", async () => {
  await racer.start('canyon', 2);
  const keys = ['KeyW', 'ArrowUp', 'KeyA', 'ArrowRight', 'Slash'];
  for (const key of keys.slice(0, 2)) await keyboard.down(key);
  await racer.pass(4);
  const before = [await racer.mapX(0), await racer.mapX(1)];
  for (const key of keys.slice(2)) await keyboard.down(key);
  await racer.pass(0.75);
  for (const key of keys) await keyboard.up(key);
  expect([(await racer.mapX(0)) - before[0], (await racer.mapX(1)) - before[1]].map(Math.sign)).toEqual([
    -1, 1,
  ]);
  expect(
    await page.locator('.hud').evaluateAll((huds) => huds.map((hud) => hud.matches('.is-boosting'))),
  ).toEqual([false, true]);
});

/** Puts a player's ship on the road, so many metres from the start. */
function putShip(player, along) {
  return page.evaluate(
    ([player, along]) => window.probe.race.ships[player].putAt({ along, across: 0, above: 1 }, 0),
    [player, along],
  );
}

test.for([
  ['open', 0],
  ['cave', 1500],
])('a player in the %s sees the same dust and light, wherever the other is', async ([, along]) => {
  await racer.start('caverns', 2);
  await chooseQuality('low');
  await putShip(1, along);
  await racer.pass(4);
  const secondViewWithFirstAt = async (place) => {
    await putShip(0, place);
    for (let frame = 0; frame < 3; frame++) await racer.picture();
    const picture = await racer.picture();
    return picture.slice(picture.length / 2);
  };
  const [inOpen, inCave] = [await secondViewWithFirstAt(2300), await secondViewWithFirstAt(900)];
  expect(difference(inOpen, inCave)).toBeLessThan(2);
});

/** Views of one size count as one. */
async function countViewsWithLines() {
  await racer.pass(0.25);
  await page.evaluate(() => window.probe.viewportsWithLines.clear());
  await racer.picture();
  return page.evaluate(() => window.probe.viewportsWithLines.size);
}

test('rain falls on each player who is not in the tunnel, and in the mirror', async () => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  onTestFinished(() => page.emulateMedia({ reducedMotion: 'reduce' }));
  await racer.start('city', 2);
  await chooseQuality('low');
  const rainyViewsWithPlayersAt = async (first, second) => {
    await putShip(0, first);
    await putShip(1, second);
    return countViewsWithLines();
  };
  expect(await rainyViewsWithPlayersAt(1000, 2250)).toBe(1);
  expect(await rainyViewsWithPlayersAt(2250, 1000)).toBe(1);
  expect(await rainyViewsWithPlayersAt(2250, 2300)).toBe(0);

  await racer.start('city');
  await chooseQuality('medium');
  expect(await countViewsWithLines()).toBe(2);
});

const saved = (key) => page.evaluate((key) => JSON.parse(localStorage.getItem(`scengine-racer/${key}`)), key);

function forgetRecords() {
  return page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (!key.endsWith('settings')) localStorage.removeItem(key);
  });
}

test('a player who stops is retired, the round counts at once, and the championship can be given up', async () => {
  onTestFinished(forgetRecords);
  await racer.start('canyon', 2);
  await chooseQuality('low');
  await racer.toMenu();
  await racer.press('[data-action=championship]');
  await racer.loaded();
  await racer.fly({ laps: 3 });
  const banner = () => page.locator('.banner').nth(1).textContent();
  await racer.pass(10.5, { step: 0.5 });
  expect(await banner()).toBe('20 s to finish');
  await racer.pass(20, { step: 0.5 });
  expect([await banner(), await racer.screen()]).toEqual(['Out of time', 'race']);
  const series = `championship/${await racer.text('.difficulty-name')}-2`;
  expect((await saved(series)).rounds).toHaveLength(1);
  await racer.pass(4, { step: 0.5 });
  expect(await racer.screen()).toBe('results');
  expect(await racer.text('#standings tbody tr:last-child')).toMatch(/P2.*Retired$/);

  await racer.toMenu();
  expect(await racer.text('#season')).toBe('Round 2 of 4');
  await racer.press('[data-action=championship]');
  await racer.loaded();
  expect([await racer.text('.course-name'), await page.locator('.hud').count()]).toEqual(['Neon Harbour', 2]);
  await keyboard.press('Escape');
  await racer.press('#give-up');
  await keyboard.press('Enter');
  expect([await racer.screen(), (await saved(series)).rounds.length]).toEqual(['paused', 1]);
  await racer.press('#give-up');
  await racer.press('[data-action=giveUp]');
  expect([await racer.screen(), await racer.text('#season')]).toEqual(['menu', '4 races']);
});

test("lap 1's ghost and split are those of the best first lap, and not of a flying one", async () => {
  onTestFinished(forgetRecords);
  await racer.start('canyon');
  await chooseQuality('low');
  await racer.fly({ laps: 2 });
  const [opening, best] = [await saved('opening/canyon'), await saved('ghost/canyon')];
  expect(opening.splits[0] - best.splits[0]).toBeGreaterThan(1);

  await racer.restart();
  await racer.pass(3.5);
  const ghostLead = await page.evaluate(() => {
    const { race, timekeeper } = window.probe;
    return Math.hypot(
      ...timekeeper.ghostPose.position.map((part, i) => part - race.ships[0].pose.position[i]),
    );
  });
  expect(ghostLead).toBeLessThan(20);
  const time = await racer.fly({ checkpoints: 1 });
  const shown = Number((await racer.text('.split')).replace('−', '-'));
  expect(shown).toBeGreaterThan(0.2);
  expect(shown).toBeCloseTo(time - opening.splits[0], 1);
});

test('in space, a held W climbs to the top of the gates and does not loop', async () => {
  await racer.start('orbit');
  await chooseQuality('low');
  await keyboard.down('KeyW');
  await racer.pass(3);
  const readings = [];
  for (let i = 0; i < 12; i++) {
    await racer.pass(0.25);
    readings.push(
      await page.evaluate(() => {
        const [{ above, along }] = window.probe.race.ships;
        return { above, along };
      }),
    );
  }
  await keyboard.up('KeyW');
  expect(readings.at(-1).above).toBeGreaterThan(8);
  expect(Math.max(...readings.map(({ above }) => above))).toBeLessThan(
    await page.evaluate(() => window.probe.race.course.gateRadius),
  );
  readings.slice(1).forEach(({ along }, i) => expect(along).toBeGreaterThan(readings[i].along));
});

test.for(['white', 'black'])('the crosshair stands out against %s', async (backdrop) => {
  await racer.start('orbit');
  await racer.pass(0.5);
  await page.evaluate((backdrop) => {
    const filter = `brightness(0) invert(${Number(backdrop === 'white')})`;
    Object.assign(document.querySelector('canvas').style, { background: 'black', filter });
  }, backdrop);
  const session = await page.context().newCDPSession(page);
  const clip = { ...(await page.locator('.crosshair').boundingBox()), scale: 5 };
  const { data } = await session.send('Page.captureScreenshot', { clip });
  const greens = await page.evaluate(async (png) => {
    Object.assign(document.querySelector('canvas').style, { background: '', filter: '' });
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, image.width, image.height).data].filter((_, i) => i % 4 === 1);
  }, data);
  const contrasting = greens.filter((green) => (backdrop === 'white' ? green < 100 : green > 150));
  expect(contrasting.length / greens.length).toBeGreaterThan(0.03);
  expect(contrasting.length / greens.length).toBeLessThan(0.3);
});

test('the volume is heard as it is set in a pause, and muting shows', async () => {
  await racer.start('canyon');
  await keyboard.press('KeyP');
  await audioState().toBe('suspended');
  await racer.press('[data-action=settings]');
  await audioState().toBe('running');
  await keyboard.press('KeyM');
  expect([await racer.text('#notice'), await page.isVisible('#silence')]).toEqual(['Sound off', true]);
  await keyboard.press('KeyM');
  expect(await page.isVisible('#silence')).toBe(false);
  await keyboard.press('Escape');
});

test('a screen that is turned in a pause shows what it would have from the start', async () => {
  const usual = page.viewportSize();
  const turn = async (size) => {
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise((resolve) => new ResizeObserver(resolve).observe(document.body)));
  };
  await racer.start('canyon');
  await chooseQuality('low');
  await racer.pass(2.75);
  await keyboard.press('KeyP');
  await racer.pass(0);
  await turn({ width: usual.height, height: usual.width });
  const paused = await racer.picture();
  await keyboard.press('KeyP');
  const resumed = await racer.picture();
  await turn(usual);
  expect(difference(paused, resumed)).toBeLessThan(2);
});

function overlapsAmong(boxes) {
  const overlap = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return boxes.flatMap((a, i) =>
    boxes
      .slice(0, i)
      .filter((b) => overlap(a, b))
      .map((b) => `${a.part} ${b.part}`),
  );
}

/** Runs in the page. */
function smallestText() {
  const texts = [...document.querySelectorAll('body *')].filter(
    (element) =>
      element.checkVisibility() &&
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()),
  );
  return Math.min(...texts.map((element) => parseFloat(getComputedStyle(element).fontSize)));
}

test.for([
  [360, 640],
  [667, 375],
])(
  'on a phone of %i x %i, text can be read, and the HUD leaves the ship and itself clear',
  async ([width, height]) => {
    const usual = page.viewportSize();
    await racer.start('canyon');
    await page.setViewportSize({ width, height });
    await page.touchscreen.tap(width / 2, height / 2);
    await racer.pass(0.25);
    const parts = [
      '.standing',
      '.timing',
      '.minimap',
      '.gauges',
      '#pause-button',
      '[data-hold=respawn]',
      '[data-hold=boost]',
      '.stick',
    ];
    const boxes = await Promise.all(
      parts.map(async (part) => ({ part, ...(await page.locator(part).boundingBox()) })),
    );
    boxes.push({
      part: 'ship',
      x: 0.33 * width,
      y: 0.55 * height,
      width: 0.34 * width,
      height: (width > height ? 0.4 : 0.2) * height,
    });
    const sizes = [await page.evaluate(smallestText)];
    await racer.press('#pause-button');
    await racer.press('[data-action=controls]');
    sizes.push(await page.evaluate(smallestText));
    const explainsTouch = await page.isVisible('#touch-controls');
    await racer.press('[data-action=back]');
    await racer.toMenu();
    sizes.push(await page.evaluate(smallestText));
    await page.setViewportSize(usual);

    expect(overlapsAmong(boxes)).toEqual([]);
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(11);
    expect(explainsTouch).toBe(true);
  },
);

test.for([
  [320, 568],
  [568, 320],
  [640, 360],
])('a window of %i x %i is wide enough for the menu, with times on its cards', async ([width, height]) => {
  const usual = page.viewportSize();
  onTestFinished(forgetRecords);
  await page.evaluate(() => {
    const times = { version: 1, lap: { lapTime: 40, splits: [40] }, race: { easy: 120, normal: 120 } };
    localStorage['scengine-racer/times/canyon'] = JSON.stringify(times);
  });
  await racer.start('canyon', 2);
  await racer.toMenu();
  await page.setViewportSize({ width, height });
  const rightEdges = await page
    .locator('#menu :is(button, span):visible')
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().right));
  await page.setViewportSize(usual);
  expect(await racer.text('.best-lap')).toBe('0:40.00');
  expect(Math.max(...rightEdges)).toBeLessThanOrEqual(width);
});

test('a gamepad works the menu, steers its own player, and pauses', async () => {
  const hold = (axes, ...pressed) =>
    page.evaluate(
      ([axes, pressed]) => {
        const buttons = Array.from({ length: 17 }, (_, i) => pressed.includes(i));
        const state = { axes, buttons: buttons.map((pressed) => ({ pressed, value: Number(pressed) })) };
        window.probe.pads = [{ index: 0, connected: true, mapping: 'standard', ...state }];
        window.probe.frame(0, false);
      },
      [axes, pressed],
    );
  const tap = (button) => hold([0, 0], button).then(() => hold([0, 0]));
  const [A, TRIGGER, START, UP, DOWN, RIGHT] = [0, 7, 9, 12, 13, 15];
  await racer.start('canyon');
  await racer.toMenu();
  const goal = await page.locator('[data-setting=players][value="2"]').boundingBox();
  for (let moves = 0; moves < 12; moves++) {
    const { x, y } = await page.locator(':focus').boundingBox();
    if (Math.abs(y - goal.y) > 1) await tap(y > goal.y ? UP : DOWN);
    else if (x < goal.x - 1) await tap(RIGHT);
  }
  for (const button of [A, START]) await tap(button);
  expect(await page.locator('.hud').count()).toBe(2);

  await hold([0, 0], TRIGGER);
  expect(await veer(() => hold([0.9, 0], TRIGGER))).toBeGreaterThan(0);
  expect(await page.locator('.speed').nth(1).textContent()).toBe('0');
  await tap(START);
  expect(await racer.screen()).toBe('paused');
});

test('one finger steers while another boosts, and a third pauses', async () => {
  await racer.start('canyon');
  await racer.restart();
  expect(await page.isVisible('#touch')).toBe(false);
  await page.touchscreen.tap(320, 200);
  const middleOf = async (selector, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { id, x: x + width / 2, y: y + height / 2 };
  };
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const thumb = { id: 0, x: 150, y: 300 };
  const boost = await middleOf('[data-hold=boost]', 1);
  const dragged = { ...thumb, x: 90 };
  const moved = await veer(async () => {
    await touch('touchStart', thumb, boost);
    await touch('touchMove', dragged, boost);
    await page.locator('.stick[style*="-52px"]').waitFor();
  });
  expect(moved).toBeLessThan(0);
  expect(await page.locator('.hud.is-boosting').count()).toBe(1);

  const pause = await middleOf('#pause-button', 2);
  await touch('touchStart', dragged, boost, pause);
  await touch('touchEnd', pause);
  await page.locator('#paused').waitFor();
  await touch('touchEnd');
  await expect.poll(() => page.locator('.is-held').count()).toBe(0);
});

test.for([1, 2])("on a tablet, the touch buttons leave %i players' times clear", async (players) => {
  const usual = page.viewportSize();
  await racer.start('canyon', players);
  await page.touchscreen.tap(320, 200);
  await racer.pass(0.25);
  await page.setViewportSize({ width: 1180, height: 820 });
  const [times, ...buttons] = await Promise.all(
    ['.timing', '#pause-button', '[data-hold=respawn]'].map((part) =>
      page.locator(part).first().boundingBox(),
    ),
  );
  await page.setViewportSize(usual);
  await racer.toMenu();
  for (const { x, y, width } of buttons) {
    expect(Math.max(y - (times.y + times.height), times.x - (x + width))).toBeGreaterThan(0);
  }
});

test('in split screen, the stick leaves the minimap clear', async () => {
  await racer.start('canyon', 2);
  await page.touchscreen.tap(320, 200);
  await racer.pass(0.25);
  const map = await page.locator('.minimap').last().boundingBox();
  const stick = await page.locator('.stick').boundingBox();
  await racer.toMenu();
  expect(Math.max(stick.y - (map.y + map.height), map.x - (stick.x + stick.width))).toBeGreaterThan(0);
});

test.for(COURSES)('%s links no program once the countdown starts, at any quality', async (course) => {
  await useAutopilot();
  for (const players of [1, 2]) {
    await racer.start(course, players);
    const links = await racer.probe('links');
    expect(links).toBeGreaterThan(0);
    // For one player, these cover a whole lap between them.
    for (const quality of ['high', 'medium', 'auto', 'low']) {
      await chooseQuality(quality);
      await racer.pass(players === 1 ? 11 : 3, { step: 0.5 });
      expect(await racer.probe('links'), `${players} players, ${quality}`).toBe(links);
    }
    await expectPicture();
    expect(await racer.probe('links')).toBe(links);
  }
});

test('quick changes of course end on the last', async () => {
  await racer.toMenu();
  for (const course of ['canyon', 'city', 'canyon', 'orbit']) await racer.press(`.card[value=${course}]`);
  await racer.press('[data-action=start]');
  await racer.loaded();
  const shapeOf = (selector) => page.locator(selector).first().getAttribute('d');
  expect(await shapeOf('.minimap .road')).toBe(await shapeOf('.card[value=orbit] path'));
});

test('GPU memory is level over ten changes of course', async () => {
  await racer.start('orbit');
  await chooseQuality('low');
  await racer.toMenu();
  const visit = async (course) => {
    await racer.press(`.card[value=${course}]`);
    await racer.loaded();
    // What was prepared and never drawn, as the mirror is at low quality, goes with the garbage.
    await page.requestGC();
    // Long enough for the engine to free the course before, and then for the statistics to refresh.
    await racer.pass(8, { step: 0.5 });
    await page.evaluate(() => (window.probe.skippedMs += 310));
    await racer.pass(0.25);
    const objects = await page.evaluate(() => window.probe.objects.size);
    const [amount, unit] = (await racer.text('[data-figure=memory] dd')).split(' ');
    return { objects, bytes: amount * { kB: 1e3, MB: 1e6 }[unit] };
  };
  // Array textures keep the most layers that they have needed, and one round of the courses takes them there.
  for (const course of COURSES.slice(0, 3)) await visit(course);
  const readings = [];
  for (let change = 0; change < 10; change++) readings.push(await visit(COURSES[change % 3]));
  for (const [change, { objects, bytes }] of readings.entries()) {
    const first = readings[change % 3];
    expect(objects, JSON.stringify(readings)).toBeLessThanOrEqual(first.objects + 4);
    expect(bytes, JSON.stringify(readings)).toBeLessThanOrEqual(first.bytes * 1.03);
  }
});

test('the race waits for a lost context, and goes on', async () => {
  await useAutopilot();
  await racer.start('canyon');
  await chooseQuality('low');
  await racer.pass(5);
  await page.evaluate(() => {
    window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
    window.loser.loseContext();
  });
  await page.locator('#lost').waitFor();
  await racer.pass(2);
  await page.evaluate(() => window.loser.restoreContext());
  await page.locator('#lost').waitFor({ state: 'hidden' });
  await keyboard.press('Enter');
  await racer.pass(1);
  expect(Number((await racer.text('.clock')).slice(2))).toBeCloseTo(3, 1);
  expect(await speed()).toBeGreaterThan(100);
  await expectPicture();
});

test('the minified game and all that it has fetched are under 2 MB', async () => {
  const { outputFiles } = await build({
    ...sourceOptions,
    alias: { ...sourceOptions.alias, 'scengine-ts': engineEntry },
    entryPoints: [join(root, 'demos/racer/main.ts')],
    minify: true,
    write: false,
  });
  let bytes = outputFiles[0].contents.length;
  for (const url of racer.fetched) {
    if (url.startsWith(gallery.url)) bytes += (await (await fetch(url)).arrayBuffer()).byteLength;
  }
  expect(racer.fetched).toContain(`${gallery.url}racer/hud.css`);
  expect(bytes).toBeLessThan(2e6);
});

test('with no storage and no audio the menu works, and says that nothing is saved', async () => {
  const other = await openRacer(gallery, () => {
    delete window.AudioContext;
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    });
  });
  // With no frames it loads nothing, which keeps this cheap.
  await other.page.keyboard.press('KeyM');
  await other.press('.card[value=city]');
  await other.page.keyboard.press('Enter');
  expect([await other.screen(), await other.text('.course-name')]).toEqual(['loading', 'Neon Harbour']);
  expect(await other.text('.saving')).toMatch(/blocks storage/);
  expect(other.faults).toEqual([]);
  await other.page.close();
});

test('with full storage the choices hold, and the menu says that they are not saved', async () => {
  const other = await openRacer(gallery, () => {
    for (let size = 2 ** 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await other.press('[data-setting=craft][value=wren]');
  expect(await other.page.getAttribute('[data-setting=craft][value=wren]', 'aria-pressed')).toBe('true');
  expect(await other.text('.saving')).toMatch(/Storage is full/);
  expect(other.faults).toEqual([]);
  await other.page.evaluate(() => localStorage.clear());
  await other.page.close();
});

test('a phone is offered two players only with a gamepad, and a failed download is told in plain words', async () => {
  const other = await openRacer(gallery, () => {
    localStorage['scengine-racer/settings'] = '{"version":1,"players":2}';
  });
  await other.page.route('**/racer.obj', (route) => route.abort());
  await other.loaded();
  expect(await other.page.getByRole('alert').innerText()).toMatch(
    /^Part of the game could not be downloaded/,
  );
  const offer = async () => [
    await other.page.isVisible('#players'),
    await other.page.getAttribute('body', 'data-players'),
  ];
  expect(await offer()).toEqual([false, '1']);
  await other.page.evaluate(
    () =>
      (window.probe.pads = [{ index: 0, connected: true, mapping: 'standard', axes: [0, 0], buttons: [] }]),
  );
  await other.pass(0);
  expect(await offer()).toEqual([true, '2']);
  await other.page.close();
});

test('on a phone with one gamepad, the second player keeps the touch controls, and nothing covers a ship', async () => {
  const phone = await openRacer(gallery, () => {
    localStorage['scengine-racer/settings'] = '{"version":1,"players":2,"quality":"low"}';
  });
  onTestFinished(() => phone.page.close());
  const pressStart = async () => {
    for (const pressed of [false, true, false]) {
      await phone.page.evaluate((pressed) => {
        const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: pressed && i === 9, value: 0 }));
        window.probe.pads = [{ index: 0, connected: true, mapping: 'standard', axes: [0, 0], buttons }];
        window.probe.frame(0, false);
      }, pressed);
    }
  };
  await phone.loaded();
  await pressStart();
  await phone.loaded();
  await phone.pass(4.5);
  expect([await phone.screen(), await phone.page.isVisible('#touch')]).toEqual(['race', true]);
  expect(Number(await phone.page.locator('.speed').nth(1).textContent())).toBeGreaterThan(100);
  expect(await phone.page.locator('.hints p:visible').count()).toBe(0);

  for (const [width, height] of [
    [360, 640],
    [667, 375],
  ]) {
    await phone.page.setViewportSize({ width, height });
    const boxes = await phone.page.evaluate(() => {
      for (const banner of document.querySelectorAll('.banner')) banner.textContent = '18 s to finish';
      const parts = '.standing, .timing, .minimap, .gauges, .banner, #pause-button, #touch button';
      return [...document.querySelectorAll(parts)].map((part) => ({
        part: part.getAttribute('class') ?? part.textContent,
        ...part.getBoundingClientRect().toJSON(),
      }));
    });
    for (const top of [0, height / 2])
      boxes.push({
        part: 'ship',
        x: 0.35 * width,
        y: top + 0.3 * height,
        width: 0.3 * width,
        height: 0.14 * height,
      });
    expect(overlapsAmong(boxes), `${width} x ${height}`).toEqual([]);
  }
  await pressStart();
  await pressStart();
  expect([await phone.screen(), await phone.page.isVisible('#touch')]).toEqual(['race', true]);
  expect(phone.faults).toEqual([]);
});

test('it says so where there is no WebGL2', async () => {
  const other = await openRacer(gallery, () => (HTMLCanvasElement.prototype.getContext = () => null));
  expect(await other.page.getByRole('alert').innerText()).toMatch(/no WebGL2/);
  expect(await other.page.locator('.screen button:visible').count()).toBe(0);
  await other.page.close();
});
