import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  box,
  Mesh,
  Node,
  OrbitControls,
  OrthographicCamera,
  PerspectiveCamera,
  UnlitMaterial,
} from 'scengine-ts';

const HEIGHT = 200;
const QUARTER_TURN = Math.PI / 2;

function createElement(width = 400) {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `width: ${width}px; height: ${HEIGHT}px`;
  onTestFinished(() => element.remove());
  return element;
}

/** Controls with no damping, for a camera 10 m along +Z that sees 20 m from top to bottom at the origin. */
function setUp({ camera, element = createElement(), ...options } = {}) {
  camera ??= new PerspectiveCamera({ position: [0, 0, 10], fov: QUARTER_TURN });
  const controls = new OrbitControls(camera, element, { damping: 0, ...options });
  onTestFinished(() => controls.destroy());
  /** Says whether the controls took the event from the page. */
  const send = (Type, name, init) =>
    !element.dispatchEvent(new Type(name, { bubbles: true, cancelable: true, ...init }));
  const point = (name, clientX, clientY, init) =>
    send(PointerEvent, `pointer${name}`, { clientX, clientY, buttons: 1, ...init });
  return {
    camera,
    controls,
    element,
    point,
    wheel: (init) => send(WheelEvent, 'wheel', init),
    press: (key, init) => send(KeyboardEvent, 'keydown', { key, ...init }),
    openMenu: () => send(MouseEvent, 'contextmenu'),
    drag(x, y, init) {
      point('down', 0, 0, init);
      point('move', x, y, init);
      point('up', x, y, init);
    },
  };
}

function expectNear(actual, expected) {
  expect([...actual]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
}

/** A world point as the camera sees it: x and y from -1 to 1 across the view, and the depth in metres. */
function project(camera, point, aspect) {
  const m = camera.getWorldMatrix();
  const [x, y, back] = [0, 4, 8].map((at) => {
    const axis = m.slice(at, at + 3);
    return axis.reduce((sum, value, i) => sum + value * (point[i] - m[12 + i]), 0) / Math.hypot(...axis);
  });
  const half = camera.fov ? -back * Math.tan(camera.fov / 2) : camera.height / 2;
  return [x / (half * aspect), y / half, -back];
}

describe('input', () => {
  test('a drag of a quarter of the height is a quarter turn, and the camera faces the target', () => {
    const { camera, controls, drag } = setUp();
    drag(HEIGHT / 4, 0);
    controls.update(0.01);
    expectNear(camera.position, [-10, 0, 0]);
    drag(0, HEIGHT / 12);
    controls.update(0.01);
    expect(camera.position[1]).toBeCloseTo(5, 4);
    expectNear(project(camera, [0, 0, 0], 2), [0, 0, 10]);
  });

  test.each([{ buttons: 2 }, { buttons: 4 }, { shiftKey: true }])(
    'a drag with %o keeps the target under the pointer, for both cameras',
    (init) => {
      for (const given of [undefined, new OrthographicCamera({ position: [3, 4, 5], height: 7 })]) {
        const { camera, controls, drag } = setUp({ camera: given });
        drag(100, 50, init);
        controls.update(0.01);
        expectNear(project(camera, [0, 0, 0], 2).slice(0, 2), [0.5, -0.5]);
      }
    },
  );

  test('a pinch to twice the spread halves the distance, and two fingers pan', () => {
    const { camera, controls, point } = setUp();
    point('down', 150, 100, { pointerId: 1 });
    point('down', 250, 100, { pointerId: 2 });
    point('move', 100, 100, { pointerId: 1 });
    point('move', 300, 100, { pointerId: 2 });
    controls.update(0.01);
    expectNear(camera.position, [0, 0, 5]);
    point('move', 100, 120, { pointerId: 1 });
    point('move', 300, 120, { pointerId: 2 });
    controls.update(0.01);
    expectNear(camera.position, [0, 1, 5]);
  });

  test('a drag ends when it is cancelled or its release is lost', () => {
    const { camera, controls, point } = setUp();
    point('down', 0, 0);
    point('cancel', 0, 0);
    point('move', 30, 0);
    point('down', 0, 0);
    point('move', 30, 0, { buttons: 0 });
    point('move', 60, 0);
    controls.update(0.01);
    expectNear(camera.position, [0, 0, 10]);
  });

  test('the wheel zooms alike in pixels and lines, and sets an orthographic height', () => {
    const { camera, controls, wheel } = setUp();
    expect(wheel({ deltaY: 99 })).toBe(true);
    controls.update(0.01);
    const factor = camera.position[2] / 10;
    expect(factor).toBeGreaterThan(1.05);
    wheel({ deltaY: -3, deltaMode: WheelEvent.DOM_DELTA_LINE });
    controls.update(0.01);
    expectNear(camera.position, [0, 0, 10]);

    const flat = setUp({ camera: new OrthographicCamera({ position: [0, 0, 10], height: 4 }) });
    flat.wheel({ deltaY: 99 });
    expect(flat.controls.update(0.01)).toBe(true);
    expectNear([...flat.camera.position, flat.camera.height], [0, 0, 10, 4 * factor]);
  });

  test('arrows move the camera their way, and other keys and shortcuts stay with the page', () => {
    const { camera, controls, element, press } = setUp();
    expect(element.tabIndex).toBe(0);
    expect([press('Tab'), press('ArrowLeft', { altKey: true }), press('+', { ctrlKey: true })]).not.toContain(
      true,
    );
    expect([press('ArrowRight'), press('ArrowUp'), press('+')]).not.toContain(false);
    controls.update(0.01);
    expect(Math.min(...camera.position)).toBeGreaterThan(1);
    expect(Math.hypot(...camera.position)).toBeLessThan(9);
    press('ArrowUp', { shiftKey: true });
    controls.update(0.01);
    expect(controls.target[1]).toBeGreaterThan(0);
  });

  test.each([{ enabled: false }, { canRotate: false, canPan: false, canZoom: false }])(
    'with %o the page keeps its events',
    (options) => {
      const { controls, drag, wheel, press, openMenu } = setUp(options);
      drag(20, 20);
      drag(20, 20, { buttons: 2 });
      expect([wheel({ deltaY: 100 }), press('ArrowDown'), openMenu()]).not.toContain(true);
      expect(controls.update(0.01)).toBe(false);
    },
  );

  test('destroy leaves the element as it was', () => {
    const element = createElement();
    const before = element.outerHTML;
    const { controls, drag, wheel } = setUp({ element });
    expect(element.style.touchAction).toBe('none');
    controls.destroy();
    drag(20, 20);
    expect([wheel({ deltaY: 100 }), controls.update(0.01)]).toEqual([false, false]);
    expect(element.outerHTML.replaceAll(';', '')).toBe(before.replaceAll(';', ''));
  });
});

describe('motion', () => {
  test.each([5, 30, 240])('damping and auto-rotation go equally far in a second at %i frames', (rate) => {
    const { camera, controls, drag } = setUp({ damping: 0.5, autoRotate: 0.25 });
    drag(-HEIGHT / 4, 0);
    for (let i = 0; i < rate; i++) controls.update(1 / rate);
    const angle = QUARTER_TURN * (1 - Math.exp(-2)) + 0.25;
    expectNear(camera.position, [10 * Math.sin(angle), 0, 10 * Math.cos(angle)]);
  });

  test('it comes to rest and says so, and auto-rotation waits while it is held', () => {
    const { controls, drag, point } = setUp({ damping: 0.08 });
    drag(40, 10);
    const changes = Array.from({ length: 120 }, () => controls.update(1 / 60));
    expect([changes[0], changes.at(-1)]).toEqual([true, false]);
    controls.autoRotate = 1;
    expect(controls.update(0.1)).toBe(true);
    point('down', 0, 0);
    expect(controls.update(0.1)).toBe(false);
  });

  test('limits hold, also across the back of the turn', () => {
    const { camera, controls, drag, wheel } = setUp({
      camera: new PerspectiveCamera({ position: [-1, 0, -10] }),
      azimuthLimits: [QUARTER_TURN, 3 * QUARTER_TURN],
      elevationLimits: [0, 1],
      distanceLimits: [2, 20],
    });
    expectNear(camera.position, [-1, 0, -10]);
    drag(-HEIGHT, -HEIGHT);
    wheel({ deltaY: 1e6 });
    controls.update(0.01);
    expectNear(camera.position, [-20, 0, 0]);
  });

  test('it stops at the pole, keeps its heading there, and can zoom back from any extreme', () => {
    const { camera, controls, drag, wheel } = setUp();
    drag(HEIGHT / 4, HEIGHT);
    controls.update(0.01);
    expectNear(camera.position, [0, 10, 0]);
    drag(0, -HEIGHT / 4);
    wheel({ deltaY: -1e7 });
    controls.update(0.01);
    controls.distanceLimits = [3, 3];
    controls.update(0.01);
    expectNear(camera.position, [-3, 0, 0]);
  });

  test('it goes on from where the game puts the camera and target, within a moving parent', () => {
    const ship = new Node();
    const { camera, controls } = setUp({ camera: ship.add(new PerspectiveCamera()) });
    camera.setPosition([4, 3, 0]);
    controls.target = [0, 0, 0];
    ship.setPosition([100, 0, 0]).rotate([0, 0, 1], 1);
    expect(controls.update(0.01)).toBe(true);
    expectNear(camera.position, [4, 3, 0]);
    expectNear(project(camera, [100, 0, 0], 2), [0, 0, 5]);
  });

  test('bad input is named', () => {
    const { controls, camera, element } = setUp();
    expect(() => controls.update()).toThrow(/OrbitControls: update's delta/);
    expect(() => (controls.elevationLimits = [0, 80])).toThrow(/elevationLimits.*radians/);
    expect(() => new OrbitControls(camera, null)).toThrow(/element must be an HTML element/);
    expect(() => new OrbitControls(camera, element, { dampening: 1 })).toThrow(/no option "dampening"/);
  });
});

describe('frame', () => {
  const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((i) => min + ((max - min) * i) / 1000);
  const triple = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max));

  test('a model of any size and place fills the view and stays in it through a turn', () => {
    const cases = fc.record({
      scale: between(-4, 6).map((power) => 10 ** power),
      size: triple(0.05, 1),
      offset: triple(-1e4, 1e4),
      from: triple(-1, 1),
      width: fc.constantFrom(50, 200, 600),
      fov: fc.option(between(0.2, 1.2)),
      rigScale: fc.constantFrom(1, 0.1, 30),
    });
    const fits = ({ scale, size, offset, from, width, fov, rigScale }) => {
      const position = offset.map((value) => value * scale);
      const model = new Mesh(box({ size }), new UnlitMaterial(), { position, scale });
      const corners = Array.from({ length: 8 }, (_, i) =>
        position.map((middle, axis) => middle + scale * size[axis] * (((i >> axis) & 1) - 0.5)),
      );
      const camera = fov ? new PerspectiveCamera({ fov, far: 100 }) : new OrthographicCamera();
      new Node({ scale: rigScale }).rotate([1, 0, 0], 0.3).add(camera).setPosition(from);
      const { controls } = setUp({ camera, element: createElement(width), autoRotate: 1 });
      controls.frame(model);

      const seen = Array.from({ length: 63 }, () => {
        controls.update(0.1);
        return corners.map((corner) => project(camera, corner, width / HEIGHT));
      }).flat();
      const reach = Math.max(...seen.flatMap(([x, y]) => [Math.abs(x), Math.abs(y)]));
      expect(reach).toBeLessThan(1);
      expect(reach).toBeGreaterThan(0.5);
      expect(seen.every(([, , depth]) => depth > camera.near && depth < camera.far)).toBe(true);
    };
    fc.assert(fc.property(cases, fits), { seed: 7, numRuns: 80 });
  });

  test('an empty node changes nothing', () => {
    const { camera, controls } = setUp();
    controls.frame(new Node({ position: [5, 5, 5] }));
    expectNear([...camera.position, camera.near], [0, 0, 10, 0.1]);
  });
});
