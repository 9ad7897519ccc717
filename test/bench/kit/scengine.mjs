import * as E from 'scengine-ts';

export async function setUp({ placements, sun, antialias, effects }, canvas) {
  const files = [...new Set(placements.map(({ file }) => file))];
  const models = new Map(
    await Promise.all(files.map(async (file) => [file, await E.loadGLTF(`/kit/${file}`)])),
  );
  const engine = new E.Engine(canvas, { autoResize: false });
  const scene = new E.Scene({ background: '#8fb4e0' });
  scene.add(new E.DirectionalLight({ direction: sun, shadows: true }));
  for (const { file, position, yaw } of placements)
    scene.add(models.get(file).clone()).setPosition(position).rotate([0, 1, 0], yaw);
  const camera = new E.PerspectiveCamera({ fov: Math.PI / 3 });
  const view = new E.View({ scene, camera, antialias, effects });
  return { engine, view };
}

export async function build(level, canvas) {
  const { engine, view } = await setUp(level, canvas);
  await engine.prepare(view);
  return ({ position, target }) => {
    view.camera.setPosition(position).lookAt(target);
    engine.render(view);
  };
}
