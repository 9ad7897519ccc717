import { checkChoice, invalid, label } from '../../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import type { Effect, EffectContext } from '../../render/view/effect.js';
import { runDialect } from './dialects.js';

/** @category Effects */
export type FilterDialect = 'bge' | 'gamemaker';

/** @category Effects */
export interface FilterOptions {
  name?: string;
  /** GLSL that defines `vec4 pixel(vec2 uv)`. `screen(uv)` gives the picture so far, from its top left. */
  source: string;
  /** Runs a screen filter of the Blender Game Engine or of GameMaker unchanged, in place of a `pixel` function. */
  dialect?: FilterDialect | null;
  /** Any live object. Each uniform that `source` declares is fed from the property of its name, every frame. */
  uniforms?: object;
  /** Default `true`. Switching it compiles nothing. */
  enabled?: boolean;
}

/**
 * A function run for each pixel of the finished view, on displayed (tone-mapped, sRGB-encoded) values.
 *
 * @example
 * view.effects.push(new Filter({
 *   source: 'uniform float damage; vec4 pixel(vec2 uv) { return mix(screen(uv), vec4(1, 0, 0, 1), damage); }',
 *   uniforms: player,
 * }));
 * @see {@link FilterOptions} for the meaning and default of each option.
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Effects
 */
export class Filter implements Effect {
  /** @internal */
  static readonly _kind: string = 'Filter';
  readonly stage = 'screen';
  name: string;
  enabled: boolean;
  #uniforms: object;
  #source!: string;
  #dialect: FilterDialect | null = null;

  constructor(options: FilterOptions) {
    const {
      name = '',
      source,
      dialect = null,
      uniforms = {},
      enabled = true,
      ...rest
    } = optionsOf(new.target._kind, options);
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.source = source;
    this.dialect = dialect;
    this.#uniforms = uniforms;
    this.enabled = enabled;
  }

  /** The live object that feeds the uniforms of `source`. */
  get uniforms(): Record<string, unknown> {
    return this.#uniforms as Record<string, unknown>;
  }
  set uniforms(uniforms: object) {
    this.#uniforms = uniforms;
  }

  get source(): string {
    return this.#source;
  }
  set source(source: string) {
    if (typeof source !== 'string') throw invalid(this, 'source', 'GLSL in a string', source);
    this.#source = source;
  }

  get dialect(): FilterDialect | null {
    return this.#dialect;
  }
  set dialect(dialect: FilterDialect | null) {
    this.#dialect = checkChoice(this, 'dialect', dialect, [null, 'bge', 'gamemaker']);
  }

  /** @internal */
  get _isOneDraw(): boolean {
    return !this.#dialect && this.render === Filter.prototype.render;
  }

  /** The engine calls this for each view that has the filter. */
  render(context: EffectContext): void {
    if (this.#dialect) runDialect(context, this.#dialect, this.#source, this.uniforms);
    else context.fullscreen(this.#source, this.uniforms);
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }
}
