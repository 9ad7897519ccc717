import { copyIfDifferent, UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { Scene } from '../../scene/scene.js';
import { isShown } from '../../render/visibility/selection.js';
import type { Lamp } from '../lamps/lamp.js';
import { Light } from '../lighting/light.js';
import type { Snapshot } from './snapshot.js';

/** As in indirect/shade-hit.glsl. */
const MOST_LIGHTS = 64;
const MOST_EMITTERS = 16;
const FIRST_LIGHT = 12;
const FIRST_EMITTER = FIRST_LIGHT + 12 * MOST_LIGHTS;
const WORDS = FIRST_EMITTER + 8 * MOST_EMITTERS;

export interface Lighting {
  readonly scene: Scene;
  readonly camera: { readonly position: ArrayLike<number>; readonly exposure: number };
  readonly layers: number;
}

/** What lights the points that rays hit, and where the snapshot lies. Positions are relative to the snapshot's centre. */
export class LightBlock extends UniformBlock {
  readonly #last = new Int32Array(WORDS);
  readonly #forward = new Float64Array(3);

  constructor(device: Device) {
    super(device, WORDS);
  }

  /** Returns whether the light has changed. */
  fill({ scene, camera, layers }: Lighting, snapshot: Snapshot, environment: ArrayLike<number>): boolean {
    const { floats, ints } = this;
    const store = scene._store;
    const { center, reach } = snapshot.scope;
    const all = [...store.groups.values()].flatMap(({ nodes }) =>
      nodes.length > 0 && nodes[0] instanceof Light ? (nodes as unknown as Light[]) : [],
    );
    const lit = all.filter((light) => light.intensity > 0 && isShown(store, light._slot, layers));
    const nearness = (position: ArrayLike<number>, radius: number): number =>
      1 /
      (radius ** 2 +
        (position[0] - camera.position[0]) ** 2 +
        (position[1] - camera.position[1]) ** 2 +
        (position[2] - camera.position[2]) ** 2);
    const lights = strongest(lit, MOST_LIGHTS, (light) =>
      isLamp(light) ? light._peak * nearness(light.getWorldPosition(), 1) : Infinity,
    );
    const sphereOf = (slot: number): Float64Array => store.octree.spheres.subarray(4 * slot, 4 * slot + 4);
    const present = snapshot.emitters.filter(({ slot }) => snapshot.has(slot));
    const emitters = strongest(
      present,
      MOST_EMITTERS,
      ({ slot, power }) => power * nearness(sphereOf(slot), sphereOf(slot)[3]),
    );

    floats.fill(0);
    ints.set([lights.length, emitters.length, snapshot.nodeCount]);
    floats.set([...scene.ambient, reach], 4);
    floats.set(environment, 8);
    lights.forEach((light, index) =>
      this.#describe(light, FIRST_LIGHT + 12 * index, center, camera.exposure),
    );
    emitters.forEach(({ slot, texel, power }, index) => {
      const [at, sphere] = [FIRST_EMITTER + 8 * index, sphereOf(slot)];
      floats.set([...center.map((value, axis) => sphere[axis] - value), sphere[3], power, texel], at);
    });
    this.upload();
    return copyIfDifferent(this.#last, ints);
  }

  /** Its position and one over its range squared, which is 0 for a sun. Its light, and whether it has shadows. Its direction and cone. */
  #describe(light: Light, at: number, center: readonly number[], exposure: number): void {
    const { floats } = this;
    const forward = light._worldForward(this.#forward);
    for (let axis = 0; axis < 3; axis++)
      floats[at + 4 + axis] = light.color[axis] * light.intensity * stepped(light._transmittance[axis]);
    floats[at + 7] = light.shadows ? 1 : 0;
    if (!isLamp(light)) return floats.set(forward, at + 8);
    floats.set(
      light.getWorldPosition().map((value, axis) => value - center[axis]),
      at,
    );
    floats[at + 3] = Math.max(1 / light._rangeAt(exposure) ** 2, 1e-30);
    const [scale, offset] = light._coneFalloff;
    floats.set([...forward.map((value) => value * scale), offset], at + 8);
  }
}

/** In steps of half a percent. Under an atmosphere, any rise of the camera would otherwise count as new light. */
function stepped(share: number): number {
  return 2 ** (Math.round(128 * Math.log2(share)) / 128);
}

function isLamp(light: Light): light is Lamp {
  return '_cone' in light;
}

/** The few that count most, in their own order, so that a camera that moves changes nothing while they stay the same. */
function strongest<T>(items: T[], count: number, strengthOf: (item: T) => number): T[] {
  if (items.length <= count) return items;
  const strengths = Float64Array.from(items, strengthOf);
  const least = strengths.slice().sort()[items.length - count];
  return items.filter((_, index) => strengths[index] >= least).slice(0, count);
}
