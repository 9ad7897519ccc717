import reflectionChunk from '../../../shaders/mirrors/reflection.glsl';
import { checkInteger, checkNumber } from '../../core/checks.js';
import type { ColorInput } from '../../core/color.js';
import { EngineError } from '../../core/errors.js';
import { optionsOf } from '../../core/options.js';
import type { Geometry } from '../../resources/geometry.js';
import { quad } from '../../resources/shapes/quad.js';
import { UnlitMaterial } from '../../resources/unlit-material.js';
import { Mesh, type MeshOptions } from '../../scene/mesh.js';
import type { Node } from '../../scene/node.js';
import { addChunks } from '../../shader/chunks.js';
import { Reflection } from './reflection.js';

addChunks({
  'hooks/map-functions': reflectionChunk,
  'hooks/read-surface':
    '#ifdef SC_MIRROR\nscMirrorTint = s.color;\ns.color = reflectionAt(vec2(0.0));\n#endif',
});

/** It starts each surface with the reflection as its colour, so that a `surface` function works on that. */
class MirrorMaterial extends UnlitMaterial {
  override _defines(): string[] {
    return ['SC_MIRROR'];
  }
}

/** @category Views */
export interface MirrorOptions extends MeshOptions {
  /** The width and height of a rectangle that faces +Z, in metres. Default 1. */
  size?: number | ArrayLike<number>;
  /** Any flat shape, in place of the rectangle. It mirrors on its front side. */
  geometry?: Geometry;
  /** Multiplies the reflection. Default white. */
  color?: ColorInput;
  /** The reflection's resolution relative to the view that sees it, from 0.1 to 1. Default 1. */
  resolutionScale?: number;
  /** How many mirrors deep it still shows a reflection, up to 8. Beyond that it is black. Default 2. */
  recursion?: number;
}

/**
 * A flat mirror. Its reflection is drawn, in HDR, inside each view that sees its front, and at no other time.
 * Give its `material` an opacity below 1 and lay it on a floor to make the floor glossy.
 *
 * @example
 * scene.add(new Mirror({ size: [2, 3], position: [0, 1.5, -4], color: '#e8f0ee' }));
 * @see {@link MirrorOptions} for the meaning and default of each option.
 * @category Views
 */
export class Mirror extends Mesh<UnlitMaterial> {
  /** @internal */
  static override readonly _kind: string = 'Mirror';
  #resolutionScale = 1;
  #recursion = 0;

  constructor(options: MirrorOptions = {}) {
    const {
      size = 1,
      geometry = quad({ size }),
      color,
      resolutionScale = 1,
      recursion = 2,
      ...rest
    } = optionsOf(new.target._kind, options);
    // The reflection has been fogged along its whole path already.
    super(geometry, new MirrorMaterial({ name: rest.name, color, fog: false }), rest);
    // A translucent mirror that is laid on a floor must not cast a shadow on it.
    this.material._castsWhenBlended = false;
    if (!isFlat(geometry)) {
      throw new EngineError(
        'INVALID_ARGUMENT',
        `${this}: its geometry must be flat, as a quad() is. Give a frame its own mesh.`,
      );
    }
    this.material._samplers = { scReflection: new Reflection(this) };
    this.resolutionScale = resolutionScale;
    this.recursion = recursion;
  }

  /** The width and height of its geometry, along X and Y. Assigning it makes the geometry a rectangle. */
  get size(): readonly number[] {
    const { min, max } = this.geometry._bounds;
    return [max[0] - min[0], max[1] - min[1]];
  }
  set size(size: number | ArrayLike<number>) {
    this.geometry = quad({ size });
  }

  get color(): readonly number[] {
    return this.material.color;
  }
  set color(color: ColorInput) {
    this.material.color = color;
  }

  get resolutionScale(): number {
    return this.#resolutionScale;
  }
  set resolutionScale(resolutionScale: number) {
    this.#resolutionScale = checkNumber(this, 'resolutionScale', resolutionScale, 0.1, 1);
  }

  get recursion(): number {
    return this.#recursion;
  }
  set recursion(recursion: number) {
    this.#recursion = checkInteger(this, 'recursion', recursion, 0, 8);
  }

  protected override copy(): Node {
    const { geometry, color, resolutionScale, recursion, castShadows, tint, renderOrder } = this;
    const mirror = new Mirror({
      geometry,
      color,
      resolutionScale,
      recursion,
      castShadows,
      tint,
      renderOrder,
    });
    const { opacity, blend, surface, uniforms } = this.material;
    Object.assign(mirror.material, { opacity, blend, surface, uniforms });
    return mirror;
  }
}

/** The normals of a flat shape all point one way, so their mean has nearly unit length. */
function isFlat({ normals }: Geometry): boolean {
  const sum = [0, 0, 0];
  normals?.forEach((value, i) => (sum[i % 3] += value));
  return !normals || Math.hypot(...sum) >= (0.95 * normals.length) / 3;
}
