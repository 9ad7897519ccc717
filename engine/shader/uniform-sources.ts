import { checkNumber, shown, type Owner } from '../core/checks.js';
import { linearToSrgb, toColor } from '../core/color.js';
import { ShaderError } from '../core/errors.js';
import { fullType, type UniformDeclaration } from './declarations.js';

/**
 * A value, or a function that gives one and is called once a frame.
 * @category Shaders
 */
export type UniformSource<T> = T | (() => T);

/** Checks at once an option that is given as a plain number. */
export function checkSource(owner: Owner, option: string, source: UniformSource<number>, min?: number): void {
  if (typeof source !== 'function') checkNumber(owner, option, source, min);
}

type Properties = Record<string, unknown>;

interface Result {
  frame: number;
  /** What the function returned, or else threw. An array is copied, since functions often share one scratch array. */
  value: unknown;
  threw: boolean;
}

/** Reads uniforms from live objects, calling each function once a frame. */
export class UniformSources {
  /** What every shader can read: `engine.uniforms`. */
  shared: Properties = {};
  readonly #frame: { readonly index: number };
  /** Keyed by function, then by `this` for an inherited method, or else by the function again. */
  readonly #results = new WeakMap<object, WeakMap<object, Result>>();

  constructor(frame: { readonly index: number }) {
    this.#frame = frame;
  }

  /** The property that feeds a uniform, without calling it. */
  peek(source: object | null, name: string): unknown {
    return (source as Properties | null)?.[name] ?? this.shared[name];
  }

  /** Calls the function that feeds a uniform, if it is one. What it throws is kept for {@link read}. */
  evaluate(source: object | null, name: string): void {
    const value = this.peek(source, name);
    if (typeof value === 'function') this.#call(value as () => unknown, source, name);
  }

  /** @throws `UNIFORM_MISSING` if nothing feeds it. */
  read(owner: Owner, source: object | null, uniform: UniformDeclaration): unknown {
    const { name } = uniform;
    const value = this.peek(source, name);
    if (typeof value === 'function') {
      const result = this.#call(value as () => unknown, source, name);
      if (result.threw) throw result.value;
      return result.value;
    }
    if (value != null) return value;
    const remedy = `Give its uniforms, or engine.uniforms, a property "${name}".`;
    throw new ShaderError(
      'UNIFORM_MISSING',
      `nothing feeds the uniform "${name}" of ${owner}. ${remedy}`,
      uniform.origin,
    );
  }

  /**
   * The `uniform.count` numbers of a uniform. A colour string is made linear, unless the shader works on displayed values.
   * @throws `UNIFORM_TYPE` if the value does not fit.
   */
  readNumbers(
    owner: Owner,
    source: object | null,
    uniform: UniformDeclaration,
    isDisplayed = false,
  ): number[] {
    const value = this.read(owner, source, uniform);
    const isColor = typeof value === 'string' && (uniform.type === 'vec3' || uniform.type === 'vec4');
    let numbers = flatten(
      isColor ? toColor(owner, `the uniform "${uniform.name}"`, value) : value,
    ) as number[];
    if (isColor && isDisplayed) numbers = numbers.map(linearToSrgb);
    if (isColor && uniform.type === 'vec4') numbers.push(1);
    const fits = uniform.scalar === 'float' ? Number.isFinite : Number.isInteger;
    if (numbers.length === uniform.count && numbers.every(fits)) return numbers;
    const kind = uniform.scalar === 'float' ? 'finite' : 'whole';
    const wanted = uniform.count === 1 ? `a ${kind} number or a boolean` : `${uniform.count} ${kind} numbers`;
    throw wrongType(owner, uniform, wanted, value);
  }

  #call(fn: () => unknown, source: object | null, name: string): Result {
    const holder = (source as Properties | null)?.[name] == null ? this.shared : source!;
    let results = this.#results.get(fn);
    if (!results) this.#results.set(fn, (results = new WeakMap()));
    // A class's method is shared by its instances, but gives each a different result.
    const key = Object.hasOwn(holder, name) ? fn : holder;
    let result = results.get(key);
    if (!result) results.set(key, (result = { frame: -1, value: undefined, threw: false }));
    if (result.frame === this.#frame.index) return result;
    result.frame = this.#frame.index;
    try {
      const value = fn.call(holder);
      result.value = isList(value) ? flatten(value) : value;
      result.threw = false;
    } catch (error) {
      result.value = error;
      result.threw = true;
    }
    return result;
  }
}

export function wrongType(
  owner: Owner,
  uniform: UniformDeclaration,
  wanted: string,
  value: unknown,
): ShaderError {
  const subject = `the uniform "${uniform.name}" (${fullType(uniform)})`;
  return new ShaderError(
    'UNIFORM_TYPE',
    `${subject} of ${owner} needs ${wanted}, not ${shown(value)}.`,
    uniform.origin,
  );
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && value !== null && 'length' in value;
}

/** A value, a list or a list of lists as one list, with booleans as numbers. */
function flatten(value: unknown, out: unknown[] = [], depth = 0): unknown[] {
  if (!isList(value) || depth === 2) out.push(typeof value === 'boolean' ? Number(value) : value);
  else for (let i = 0; i < value.length; i++) flatten(value[i], out, depth + 1);
  return out;
}
