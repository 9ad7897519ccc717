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
  value: unknown;
  /** A copy of an array result, since functions often share one scratch array. */
  readonly numbers: unknown[];
}

/** Reads uniforms from live objects, calling each function once a frame. */
export class UniformSources {
  /** What every shader can read: `engine.uniforms`. */
  shared: Properties = {};
  /** The number of the frame in hand. */
  frame = 0;
  /** By function, and then by the object that it is a method of, or else by the function again. */
  readonly #results = new WeakMap<object, WeakMap<object, Result>>();
  /** By their length. */
  readonly #numbers = new Map<number, unknown[]>();

  /** The property that feeds a uniform, without calling it. */
  peek(source: object | null, name: string): unknown {
    return (source as Properties | null)?.[name] ?? this.shared[name];
  }

  /** @throws `UNIFORM_MISSING` if nothing feeds it. */
  read(owner: Owner, source: object | null, uniform: UniformDeclaration): unknown {
    const { name } = uniform;
    let holder = source as Properties;
    let value = holder?.[name];
    if (value == null) {
      holder = this.shared;
      value = holder[name];
    }
    if (typeof value === 'function') return this.#call(value as () => unknown, holder, name);
    if (value != null) return value;
    const remedy = `Give its uniforms, or engine.uniforms, a property "${name}".`;
    throw new ShaderError(
      'UNIFORM_MISSING',
      `nothing feeds the uniform "${name}" of ${owner}. ${remedy}`,
      uniform.origin,
    );
  }

  /**
   * The `uniform.count` numbers of a uniform, in an array that the next call reuses. A colour string is made
   * linear, unless the shader works on displayed values.
   * @throws `UNIFORM_TYPE` if the value does not fit.
   */
  readNumbers(
    owner: Owner,
    source: object | null,
    uniform: UniformDeclaration,
    isDisplayed = false,
  ): readonly number[] {
    const value = this.read(owner, source, uniform);
    let numbers = this.#numbers.get(uniform.count);
    if (!numbers) this.#numbers.set(uniform.count, (numbers = []));
    const isColor = typeof value === 'string' && (uniform.type === 'vec3' || uniform.type === 'vec4');
    let count = flatten(isColor ? toColor(owner, `the uniform "${uniform.name}"`, value) : value, numbers, 0);
    for (let i = 0; isColor && isDisplayed && i < count; i++) numbers[i] = linearToSrgb(numbers[i] as number);
    if (isColor && uniform.type === 'vec4') numbers[count++] = 1;
    let fits = count === uniform.count;
    for (let i = 0; fits && i < count; i++) {
      const item = numbers[i];
      if (typeof item === 'boolean') numbers[i] = Number(item);
      else fits = uniform.scalar === 'float' ? Number.isFinite(item) : Number.isInteger(item);
    }
    if (fits) return numbers as number[];
    this.#numbers.delete(uniform.count);
    const kind = uniform.scalar === 'float' ? 'finite' : 'whole';
    const wanted = uniform.count === 1 ? `a ${kind} number or a boolean` : `${uniform.count} ${kind} numbers`;
    throw wrongType(owner, uniform, wanted, value);
  }

  #call(source: () => unknown, holder: object, name: string): unknown {
    let results = this.#results.get(source);
    if (!results) this.#results.set(source, (results = new WeakMap()));
    // A class's method is one function that gives each instance its own answer.
    const key = Object.hasOwn(holder, name) ? source : holder;
    let result = results.get(key);
    if (!result) results.set(key, (result = { frame: -1, value: undefined, numbers: [] }));
    if (result.frame !== this.frame) {
      const value = source.call(holder);
      if (isList(value)) result.numbers.length = flatten(value, result.numbers, 0);
      result.value = isList(value) ? result.numbers : value;
      result.frame = this.frame;
    }
    return result.value;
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

/** Writes a value, a list or a list of lists into `out` from `at` on, and returns where it ended. */
function flatten(value: unknown, out: unknown[], at: number, depth = 0): number {
  if (!isList(value) || depth === 2) {
    out[at] = value;
    return at + 1;
  }
  for (let i = 0; i < value.length; i++) at = flatten(value[i], out, at, depth + 1);
  return at;
}
