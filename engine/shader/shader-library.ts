import { invalid } from '../core/checks.js';
import type { ShaderError } from '../core/errors.js';
import { nextVersion } from '../core/version.js';
import { normalizeName } from './preprocess.js';

/**
 * The files that `#include` can name: `engine.shaders`.
 *
 * @example
 * engine.shaders.add('track/stripes.glsl', 'float stripes(vec2 uv) { return step(0.5, fract(8.0 * uv.x)); }');
 * @category Shaders
 */
export class ShaderLibrary {
  /** @internal Rises whenever a file changes. */
  _version = 0;
  /** @internal The errors of failed reloads, by shader. */
  readonly _faults = new Map<object, ShaderError>();
  readonly #files = new Map<string, string>();

  /**
   * Makes a file available to `#include "name"`. Adding it again reloads every program that uses it, on the
   * next frame that needs the program. If the new text fails, the last good program stays and `error` is emitted.
   */
  add(name: string, source: string): this {
    if (typeof name !== 'string' || !name) throw invalid('engine.shaders.add', 'name', 'a file name', name);
    if (typeof source !== 'string') throw invalid(`Shader "${name}"`, 'source', 'GLSL in a string', source);
    this.#files.set(normalizeName(name), source);
    this._version = nextVersion();
    return this;
  }

  /** The errors of reloads that failed and have not been fixed since, as of when their programs were last drawn. */
  get errors(): ShaderError[] {
    return [...this._faults.values()];
  }

  /** The text last added under `name`. */
  get(name: string): string | undefined {
    return this.#files.get(normalizeName(name));
  }
}
