import { box, DirectionalLight, Mesh, plane, StandardMaterial } from 'scengine-ts';
import { sceneOf, viewFrom } from './stage.js';

export const matte = new StandardMaterial({ specular: 0, doubleSided: true });
export const cube = box();
export const block = (position, scale, options) => new Mesh(cube, matte, { position, scale, ...options });
export const ground = (size = 6000) => new Mesh(plane({ size }), matte);
export const sunAlong = (direction) => new DirectionalLight({ direction, shadows: true });
export const darkScene = (nodes) => sceneOf(nodes, { ambient: [0, 0, 0] });
export const look = (scene, from, to, options) => viewFrom(scene, from, to, { antialias: false, ...options });
