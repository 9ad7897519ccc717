import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Scene } from '@babylonjs/core/scene.js';

export function material(root, { color, opacity }) {
  return Object.assign(new StandardMaterial('', root), {
    diffuseColor: new Color3(...color),
    ambientColor: new Color3(...color),
    specularColor: Color3.Black(),
    alpha: opacity,
    sideOrientation: StandardMaterial.CounterClockWiseSideOrientation,
  });
}

export function mesh(root, { positions, normals, indices }) {
  const m = new Mesh('', root);
  Object.assign(new VertexData(), { positions, normals, indices }).applyToMesh(m);
  return m;
}

export function place(node, scene, id) {
  node.position.fromArray(scene.position, 3 * id);
  node.rotationQuaternion = Quaternion.FromArray(scene.rotation, 4 * id);
  node.scaling.setAll(scene.scale[id]);
  return node;
}

// Engine, light and cameras. Call ready() once the meshes exist.
export function stage({ light, views }, canvas) {
  const { width, height } = canvas;
  const engine = new Engine(canvas, false, { alpha: false });
  engine.setSize(width, height);
  const root = new Scene(engine);
  root.useRightHandedSystem = true;
  root.clearColor = new Color4(0, 0, 0, 1);
  root.ambientColor = new Color3(light.ambient, light.ambient, light.ambient);
  const sun = new DirectionalLight('', new Vector3(...light.direction), root);
  sun.intensity = light.intensity;
  root.activeCameras = views.map(({ viewport: [x, y, w, h], fovY, near, far }) =>
    Object.assign(new FreeCamera('', Vector3.Zero(), root), {
      fov: (fovY * Math.PI) / 180,
      minZ: near,
      maxZ: far,
      viewport: new Viewport(x / width, y / height, w / width, h / height),
    }),
  );
  async function ready() {
    let shadows;
    if (light.shadow) {
      const { size, extent } = light.shadow;
      Object.assign(sun, {
        position: sun.direction.scale(-extent),
        shadowFrustumSize: 2 * extent,
        shadowMinZ: 0,
        shadowMaxZ: 2 * extent,
      });
      shadows = Object.assign(new ShadowGenerator(size, sun), {
        usePercentageCloserFiltering: true,
        bias: 0.002,
      });
      shadows.filteringQuality = ShadowGenerator.QUALITY_LOW;
      shadows.getShadowMap().renderList = [...root.meshes];
      for (const m of root.meshes) if (!m.isAnInstance) m.receiveShadows = true;
    }
    await root.whenReadyAsync(true);
    return shadows;
  }
  const target = new Vector3();
  function render(step) {
    root.activeCameras.forEach((camera, v) => {
      camera.position.fromArray(step.cameras[v].position);
      camera.setTarget(target.fromArray(step.cameras[v].target));
    });
    engine.beginFrame();
    root.render();
    engine.endFrame();
  }
  return { root, ready, render };
}
