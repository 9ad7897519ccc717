import { GpuCache, type Collector, type Destroyable } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';

/** The GPU objects that features keep for a view or a render state. Each is freed once it has fallen out of use. */
export class ViewCache {
  readonly #device: Device;
  readonly #cache: GpuCache<Slot, Destroyable>;
  readonly #slots = new WeakMap<object, WeakMap<object, Slot[]>>();

  constructor(device: Device, collector: Collector) {
    this.#device = device;
    this.#cache = new GpuCache(collector, ({ Type }) => new Type(this.#device));
  }

  /** The instance of `Type` that `owner` has for this `key` and `index`. By default the class is its own key. */
  use<T extends Destroyable>(
    owner: object,
    Type: new (device: Device) => T,
    key: object = Type,
    index = 0,
  ): T {
    let byKey = this.#slots.get(owner);
    if (!byKey) this.#slots.set(owner, (byKey = new WeakMap()));
    let slots = byKey.get(key);
    if (!slots) byKey.set(key, (slots = []));
    return this.#cache.use((slots[index] ??= { Type })) as T;
  }
}

interface Slot {
  readonly Type: new (device: Device) => Destroyable;
}
