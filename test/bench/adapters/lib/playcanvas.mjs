import * as pc from 'playcanvas';

const color = (linear) => new pc.Color(...linear.map((c) => c ** (1 / 2.2)));

export function material({ color: linear, opacity }) {
  const m = new pc.StandardMaterial();
  m.diffuse = color(linear);
  if (opacity < 1) Object.assign(m, { opacity, blendType: pc.BLEND_NORMAL, depthWrite: false });
  m.update();
  return m;
}

export function mesh(app, { positions, normals, indices }) {
  const m = new pc.Mesh(app.graphicsDevice);
  m.setPositions(positions);
  m.setNormals(normals);
  m.setIndices(indices);
  m.update();
  return m;
}

// One Entity per object.
export function entities(app, scene, options = {}) {
  const meshes = scene.geometries.map((g) => mesh(app, g));
  const materials = scene.materials.map(material);
  const nodes = [];
  const shadows = scene.light.shadow !== null;
  for (let id = 0; id < scene.count; id++) {
    const node = new pc.Entity();
    const meshInstances = [new pc.MeshInstance(meshes[scene.geometry[id]], materials[scene.material[id]])];
    node.addComponent('render', { meshInstances, castShadows: shadows, receiveShadows: shadows, ...options });
    node.setLocalPosition(...scene.position.subarray(3 * id, 3 * id + 3));
    node.setLocalRotation(...scene.rotation.subarray(4 * id, 4 * id + 4));
    node.setLocalScale(scene.scale[id], scene.scale[id], scene.scale[id]);
    (scene.parent[id] < 0 ? app.root : nodes[scene.parent[id]]).addChild(node);
    nodes.push(node);
  }
  return nodes;
}

// Application, light and cameras. PlayCanvas fits a shadow map to each camera, so shadow.extent is unused.
export function stage({ light, views }, canvas) {
  const { width, height } = canvas;
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: false, alpha: false } });
  app.setCanvasResolution(pc.RESOLUTION_FIXED, width, height);
  app.scene.ambientLight = color([light.ambient, light.ambient, light.ambient]);
  const sun = new pc.Entity();
  sun.addComponent('light', {
    type: 'directional',
    color: color([light.intensity, light.intensity, light.intensity]),
    ...(light.shadow && {
      castShadows: true,
      shadowResolution: light.shadow.size,
      shadowDistance: views[0].far,
      shadowBias: 0.2,
      normalOffsetBias: 0.3,
    }),
  });
  app.root.addChild(sun);
  sun.lookAt(...light.direction);
  sun.rotateLocal(90, 0, 0); // lights shine along -Y
  const cameras = views.map(({ viewport: [x, y, w, h], fovY, near, far }, priority) => {
    const camera = new pc.Entity();
    camera.addComponent('camera', {
      fov: fovY,
      nearClip: near,
      farClip: far,
      priority,
      clearColor: new pc.Color(0, 0, 0),
      rect: new pc.Vec4(x / width, y / height, w / width, h / height),
      gammaCorrection: pc.GAMMA_NONE,
    });
    app.root.addChild(camera);
    return camera;
  });
  function render(step) {
    cameras.forEach((camera, v) => {
      camera.setPosition(...step.cameras[v].position);
      camera.lookAt(...step.cameras[v].target);
    });
    app.update(1 / 60);
    app.render();
  }
  return { app, render };
}
