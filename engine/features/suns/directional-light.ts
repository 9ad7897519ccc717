import { optionsOf } from '../../core/options.js';
import { registerFeature } from '../../render/view/feature.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import { directionOf, Light, setDirection, type LightOptions } from '../lighting/light.js';
import { Suns, SUNS } from './suns.js';

registerFeature(Suns);

/** @category Lights */
export interface DirectionalLightOptions extends LightOptions {
  /** The way that the light travels. It sets the node's rotation. Default -Z. */
  direction?: ArrayLike<number>;
}

/**
 * Light from far away, such as the sun's. A white matte surface that faces one of intensity π shows 1.
 *
 * @example
 * scene.add(new DirectionalLight({ direction: [-1, -2, -1], color: '#fff2dd' }));
 * @see {@link DirectionalLightOptions} for the meaning and default of each option.
 * @category Lights
 */
export class DirectionalLight extends Light {
  /** @internal */
  static override readonly _kind: string = 'DirectionalLight';
  constructor(options: DirectionalLightOptions = {}) {
    const { direction, ...rest } = optionsOf(new.target._kind, options);
    super(rest);
    if (direction !== undefined) this.direction = direction;
  }

  /** The way that the light travels, within its parent: the node's -Z. */
  get direction(): readonly number[] {
    return directionOf(this);
  }
  set direction(direction: ArrayLike<number>) {
    setDirection(this, direction);
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return SUNS;
  }

  protected override copy(): Node {
    return new DirectionalLight({ color: this.color, intensity: this.intensity, shadows: this.shadows });
  }
}
