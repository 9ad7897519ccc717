import {
  bloom,
  box,
  DirectionalLight,
  Filter,
  Mesh,
  PointLight,
  sphere,
  ssao,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { frontView, pixelsOf, sceneOf } from './stage.js';

export function level(Material = UnlitMaterial) {
  const map = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 255, 0, 128]));
  return frontView(
    sceneOf([
      new Mesh(sphere({ radius: 0.5 }), new Material({ map })),
      new Mesh(box(), new UnlitMaterial({ map, opacity: 0.5 }), { position: [0.5, 0, 1], tint: '#8ff' }),
      new Mesh(sphere(), new Material({ map: new Texture(map.source) }), { position: [99, 0, 0] }),
    ]),
  );
}

export function litLevel() {
  const view = level(StandardMaterial);
  const { scene } = view;
  scene.add(new DirectionalLight({ shadows: true }));
  scene.add(new PointLight({ position: [0, 1, 2], shadows: true }));
  scene.background = scene.environment = new Texture(pixelsOf(2, [0, 90, 255, 255], [255, 200, 0, 255]));
  scene.children[0].material.metallic = 1;
  view.effects.push(
    ssao(),
    bloom(),
    new Filter({ source: 'vec4 pixel(vec2 uv) { return screen(uv).bgra; }' }),
  );
  return view;
}
