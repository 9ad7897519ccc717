// Raw WebGL2 and typed arrays doing the least honest work in every frame: compose the moved matrices, upload,
// cull, sort, draw. It has no nodes and no per-object API, and shades with Lambert only.
import { orthographic, perspective } from './floor/cameras.mjs';
import { createCuller } from './floor/culling.mjs';
import { createPass } from './floor/pass.mjs';
import { createProgram } from './floor/program.mjs';
import { UNITS, createShadowTarget, createTexture } from './floor/textures.mjs';
import { SLOTS_PER_ROW, createWorld } from './floor/world.mjs';

/** Beyond this many geometries, one multi-draw is cheaper than an instanced draw for each. */
const MAX_INSTANCED_GEOMETRIES = 16;

export function build(scene, canvas) {
  const { light, views } = scene;
  const blended = scene.materials[0].opacity < 1;
  const multiDraw = blended || scene.geometries.length > MAX_INSTANCED_GEOMETRIES;

  const gl = canvas.getContext('webgl2', { antialias: false, alpha: false });
  const world = createWorld(scene);
  createTexture(gl, UNITS.matrices, gl.RGBA32F, 3 * SLOTS_PER_ROW, world.rows);
  const pass = createPass(gl, scene, world, createCuller(world), { blended, multiDraw });

  const shadowClip = light.shadow && orthographic(light.direction, light.shadow.extent);
  const shadowTarget = light.shadow && createShadowTarget(gl, light.shadow.size);
  const depthProgram = light.shadow && createProgram(gl, scene, { depthOnly: true, multiDraw, shadowClip });
  const litProgram = createProgram(gl, scene, { depthOnly: false, multiDraw, shadowClip });

  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  if (blended) {
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(false);
  }

  return {
    frame(i) {
      const step = scene.step(i);
      world.move(step);
      uploadDirtyRows(gl, world);
      if (light.shadow) {
        gl.bindFramebuffer(gl.FRAMEBUFFER, shadowTarget);
        gl.viewport(0, 0, light.shadow.size, light.shadow.size);
        gl.clear(gl.DEPTH_BUFFER_BIT);
        pass(views.length, depthProgram, shadowClip);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      }
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      views.forEach((view, index) => {
        gl.viewport(...view.viewport);
        pass(index, litProgram, perspective(step.cameras[index], view), view.far);
      });
    },
  };
}

/** Uploads each run of changed rows, and leaves the list's texture unit active for the passes. */
function uploadDirtyRows(gl, { matrices, dirtyRows }) {
  gl.activeTexture(gl.TEXTURE0 + UNITS.matrices);
  for (let row = dirtyRows.indexOf(1); row >= 0; row = dirtyRows.indexOf(1, row)) {
    const end = dirtyRows.indexOf(0, row);
    const offset = 12 * SLOTS_PER_ROW * row;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      row,
      3 * SLOTS_PER_ROW,
      end - row,
      gl.RGBA,
      gl.FLOAT,
      matrices,
      offset,
    );
    dirtyRows.fill(0, row, end);
  }
  gl.activeTexture(gl.TEXTURE0 + UNITS.list);
}
