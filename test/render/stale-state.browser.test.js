import { expect, test } from 'vitest';
import {
  DirectionalLight,
  Filter,
  Framebuffer,
  Mesh,
  plane,
  PointLight,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import {
  createStage,
  expectLight,
  frontView,
  panel,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 16 });
const RED = [1, 0, 0];

test('what a last filter draws into a framebuffer that it reads is what others then read', async () => {
  const framebuffer = new Framebuffer({ width: 8, height: 8 });
  const uniforms = { before: framebuffer.texture };
  const reading = (color) =>
    new Filter({ source: `uniform sampler2D before; vec4 pixel(vec2 uv) { return ${color}; }`, uniforms });
  const trails = reading('max(screen(uv), texture(before, uv))');
  const scene = sceneOf([], { background: RED });
  stage.engine.render(frontView(scene, { framebuffer, effects: [trails] }));
  expect(stage.errors.splice(0)).toMatchObject([{ code: 'FEEDBACK' }]);
  const shown = frontView(scene, { effects: [reading('texture(before, uv)')] });
  expectLight((await stage.draw(shown)).at(), RED);
});

test("a state keeps its scene's lamps when its view has moved on to another scene", async () => {
  const own = createStage({ width: 8 });
  const matte = new StandardMaterial({ specular: 0 });
  const lamp = new PointLight({ position: [0, 0, 2], intensity: 2 });
  const lit = sceneOf([panel(matte), lamp], { ambient: [0, 0, 0] });
  const view = frontView(lit);
  own.engine.sceneManager.update(view);
  view.scene = sceneOf([]);
  own.engine.sceneManager.render();
  const first = await own.read();
  expect(first.at()[0]).toBeGreaterThan(50);
  expect(first.differences(await own.draw(frontView(lit)))).toBe(0);
});

test('the shadow of an unseen caster follows an edit that prepare was the first to meet', async () => {
  const glass = new UnlitMaterial({ opacity: 0.99 });
  const scene = sceneOf(
    [
      new Mesh(plane({ size: 20 }), new StandardMaterial({ color: [0.5, 0.5, 0.5], specular: 0 })),
      new Mesh(plane({ size: 8 }), glass, { position: [0, 8, 0] }),
      new DirectionalLight({ direction: [0, -1, 0], shadows: true }),
    ],
    { ambient: [0, 0, 0] },
  );
  const view = viewFrom(scene, [0, 3, 0], [0, 0, 0]);
  expectLight((await stage.draw(view)).at(), 0);
  glass.opacity = 0.01;
  await stage.engine.prepare(view);
  expectLight((await stage.draw(view)).at(), 0.5, 2);
});

test('a blended texture that is scaled down shows nothing of the colour under its clear pixels', async () => {
  const width = 2 * stage.gl.getParameter(stage.gl.MAX_TEXTURE_SIZE);
  const data = new Uint8Array(4 * width);
  for (let x = 0; x < width; x += 2) data.set([0, 255, 0, 255, 255, 0, 0, 0], 4 * x);
  const map = new Texture({ width, height: 1, data }, { filter: 'nearest' });
  const scene = sceneOf([panel({ map, blend: 'alpha' })], { background: [0, 0, 0] });
  expectLight((await stage.draw(frontView(scene))).at(), [0, 0.5, 0], 2);
});

test('destroy, called while a view is drawn, leaves no object and no GL error', () => {
  const { engine, gl } = createStage({ width: 8 });
  const live = new Set();
  for (const kind of ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray']) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = () => {
      const object = create();
      live.add(object);
      return object;
    };
    gl[`delete${kind}`] = (object) => {
      live.delete(object);
      remove(object);
    };
  }
  const surface = 'uniform float level; void surface(inout Surface s) { s.color *= level; }';
  engine.render(frontView(sceneOf([panel({})])));
  let liveAtDestroy = 0;
  const level = () => {
    liveAtDestroy = live.size;
    engine.destroy();
    return 1;
  };
  engine.render(frontView(sceneOf([panel({ surface, uniforms: { level } })])));
  expect(liveAtDestroy).toBeGreaterThan(0);
  expect(live.size).toBe(0);
});
