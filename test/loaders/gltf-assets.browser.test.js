import { AnimationPlayer, getWorldBounds, loadGLTF, OrthographicCamera, View } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { sceneOf, sharedStage } from '../support/stage.js';

const folder = import.meta.env.SCENGINE_ASSETS;

if (!folder) {
  console.warn('Drawing the public glTF files is skipped: SCENGINE_ASSETS names no folder.');
  test.skip('drawing the public glTF files (set SCENGINE_ASSETS to their folder)', () => {});
} else {
  const answers = await (await fetch(`/@fs/${folder}/expected.json`)).json();
  const paths = Object.keys(answers).filter(
    (path) => path.startsWith('gltf/') && answers[path].loadable !== false,
  );

  describe('the public glTF files draw, with no GL error', () => {
    const stage = sharedStage({ width: 24 });

    test.each(paths)('%s', async (path) => {
      const model = await loadGLTF(`/@fs/${folder}/${path}`);
      expect(model.warnings).toEqual([]);
      if (model.animations.length > 0) new AnimationPlayer(model).play(model.animations[0], { time: 0.3 });

      const { center, size } = getWorldBounds(model);
      const height = Math.hypot(...size);
      const position = [0.3, 0.2, 1].map((way, axis) => center[axis] + way * height);
      const camera = new OrthographicCamera({ position, height, far: 3 * height }).lookAt(center);
      const scene = sceneOf([model], { background: null });
      const picture = await stage.draw(new View({ scene, camera, antialias: false }));
      expect(stage.engine.stats.drawCalls).toBeGreaterThan(0);
      // This one's cut-off is above 1, so that nothing is left of it.
      const isCutAway = path.endsWith('Material_AlphaMask_03.gltf');
      expect(picture.count(([, , , alpha]) => alpha > 0) === 0).toBe(isCutAway);
    });
  });
}
