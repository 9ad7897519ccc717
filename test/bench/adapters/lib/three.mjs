import * as THREE from 'three';
import { hdrChain } from './three-hdr.mjs';

export { material } from './three-materials.mjs';

export function geometry({ positions, normals, uvs, indices }) {
  const result = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  return uvs ? result.setAttribute('uv', new THREE.BufferAttribute(uvs, 2)) : result;
}

// Renderer, lights and cameras. With `hdr` it draws through a half-float target, as scengine always does.
export function stage({ light, lamps, views }, canvas, hdr = false) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const { target, finish } = hdr ? hdrChain(renderer, canvas) : {};
  if (target) target.scissorTest = views.length > 1;
  else renderer.setScissorTest(views.length > 1);
  const root = new THREE.Scene();
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI * light.intensity);
  sun.position.fromArray(light.direction).multiplyScalar(-(light.shadow?.extent ?? 1));
  root.add(sun, new THREE.AmbientLight(0xffffff, Math.PI * light.ambient));
  for (const { position, color, intensity, range } of lamps) {
    const lamp = new THREE.PointLight(new THREE.Color(...color), intensity, range);
    lamp.position.fromArray(position);
    root.add(lamp);
  }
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
      if (target) {
        target.viewport.fromArray(views[v].viewport);
        target.scissor.fromArray(views[v].viewport);
        renderer.setRenderTarget(target);
      } else {
        renderer.setViewport(...views[v].viewport);
        renderer.setScissor(...views[v].viewport);
      }
      renderer.render(root, camera);
    });
    finish?.();
  }
  return { renderer, root, render };
}
