// Draws a textured ball on a floor under a shadowed sun, and gives the programs that a steady frame used.
import * as E from 'scengine-ts';
import * as T from 'three';

const texels = new Uint8Array(64).fill(200);

const SCENES = {
  async scengine(canvas, lampCount) {
    const engine = new E.Engine(canvas, { autoResize: false });
    const scene = new E.Scene();
    const material = new E.StandardMaterial({ map: new E.Texture({ width: 4, height: 4, data: texels }) });
    scene.add(new E.Mesh(E.sphere(), material, { position: [0, 1, 0] }));
    scene.add(new E.Mesh(E.plane({ size: 200, segments: 16 }), material));
    scene.add(new E.DirectionalLight({ direction: [-1, -2, -1], shadows: true }));
    for (let i = 0; i < lampCount; i++) scene.add(new E.PointLight({ position: [i - 4, 2, 1], range: 6 }));
    const view = new E.View({ scene, camera: new E.PerspectiveCamera({ position: [0, 2, 5] }) });
    await engine.prepare(view);
    return () => engine.render(view);
  },
  three(canvas, lampCount) {
    const renderer = new T.WebGLRenderer({ canvas });
    const material = new T.MeshStandardMaterial({ map: new T.DataTexture(texels, 4, 4) });
    const ball = new T.Mesh(new T.SphereGeometry(), material);
    const sun = new T.DirectionalLight();
    renderer.shadowMap.enabled = sun.castShadow = ball.castShadow = ball.receiveShadow = true;
    const scene = new T.Scene().add(ball, sun, new T.AmbientLight());
    for (let i = 0; i < lampCount; i++) scene.add(new T.PointLight(0xffffff, 1, 6));
    const camera = new T.PerspectiveCamera().translateZ(5);
    return () => renderer.render(scene, camera);
  },
};

function before(name, listener) {
  const { prototype } = WebGL2RenderingContext;
  const original = prototype[name];
  prototype[name] = function (...args) {
    listener(...args);
    return original.apply(this, args);
  };
}

globalThis.programsOf = async (engine, lampCount) => {
  const sources = new Map();
  const stages = new Map();
  before('shaderSource', (shader, source) => sources.set(shader, source));
  before('attachShader', (program, shader) => stages.set(program, [...(stages.get(program) ?? []), shader]));
  const canvas = document.createElement('canvas');
  const frame = await SCENES[engine](canvas, lampCount);
  for (let i = 0; i < 3; i++) frame();

  const gl = canvas.getContext('webgl2');
  const used = new Set([gl.getParameter(gl.CURRENT_PROGRAM)]);
  before('useProgram', (program) => used.add(program));
  frame();
  return [...used].filter(Boolean).map((program) => {
    const both = stages.get(program).map((shader) => sources.get(shader));
    const vertex = both.find((source) => /\bgl_Position\s*=/.test(source));
    return { vertex, fragment: both.find((source) => source !== vertex) };
  });
};
