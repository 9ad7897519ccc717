import * as THREE from 'three';

export const material = ({ color, opacity }) =>
  new THREE.MeshStandardMaterial({
    color: new THREE.Color(...color),
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
  });

export const geometry = ({ positions, normals, indices }) =>
  new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));

// Renderer, lights and cameras.
export function stage({ light, views }, canvas) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setScissorTest(views.length > 1);
  const root = new THREE.Scene();
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI * light.intensity);
  sun.position.fromArray(light.direction).multiplyScalar(-(light.shadow?.extent ?? 1));
  root.add(sun, new THREE.AmbientLight(0xffffff, Math.PI * light.ambient));
  if (light.shadow) {
    const { size, extent: e } = light.shadow;
    renderer.shadowMap.enabled = sun.castShadow = true;
    sun.shadow.mapSize.set(size, size);
    Object.assign(sun.shadow.camera, { left: -e, right: e, top: e, bottom: -e, near: 0, far: 2 * e });
  }
  const cameras = views.map(
    (v) => new THREE.PerspectiveCamera(v.fovY, v.viewport[2] / v.viewport[3], v.near, v.far),
  );
  function render(step) {
    cameras.forEach((camera, v) => {
      camera.position.fromArray(step.cameras[v].position);
      camera.lookAt(...step.cameras[v].target);
      renderer.setViewport(...views[v].viewport);
      renderer.setScissor(...views[v].viewport);
      renderer.render(root, camera);
    });
  }
  return { renderer, root, render };
}
