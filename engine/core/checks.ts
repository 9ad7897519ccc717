import { EngineError } from './errors.js';

/** The subject of an error message: a string, or an object whose `toString` names it. */
export type Owner = string | { toString(): string };

/** A class that states its name, since a bundler may rename the class itself. */
interface NamedClass {
  readonly _kind?: string;
  readonly name: string;
}

/** How a message names a class. */
export function kindOf(type: NamedClass): string {
  return type._kind ?? type.name;
}

/** How a message names an object: `Mesh "hull"`. */
export function label(object: object, name = ''): string {
  const kind = kindOf(object.constructor);
  return name ? `${kind} "${name}"` : kind;
}

/** How a message shows a wrong value. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a Promise (await it first)';
  if (typeof value !== 'object' || value === null) return String(value);
  if (!('length' in value))
    return `an object of class ${value.constructor ? kindOf(value.constructor) : 'null'}`;
  const items = value as ArrayLike<unknown>;
  return items.length > 16 ? `${items.length} values` : `[${Array.from(items, String).join(', ')}]`;
}

export function invalid(owner: Owner, property: string, wanted: string, value: unknown): EngineError {
  return new EngineError('INVALID_ARGUMENT', `${owner}: ${property} must be ${wanted}, not ${shown(value)}.`);
}

export function checkNumber(
  owner: Owner,
  property: string,
  value: number,
  min = -Infinity,
  max = Infinity,
): number {
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  let wanted = 'a finite number';
  if (max < Infinity) wanted = `a number from ${min} to ${max}`;
  else if (min > -Infinity) wanted = `a finite number, ${min} or more`;
  throw invalid(owner, property, wanted, value);
}

export function checkPositive(owner: Owner, property: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw invalid(owner, property, 'a finite number above 0', value);
}

export function checkInteger(
  owner: Owner,
  property: string,
  value: number,
  min: number,
  max: number,
): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(owner, property, `a whole number from ${min} to ${max}`, value);
}

export function checkChoice<T>(owner: Owner, property: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw invalid(owner, property, `one of ${choices.map(shown).join(', ')}`, value);
}

export function checkInstance<T>(
  owner: Owner,
  property: string,
  value: T,
  type: abstract new (...args: never[]) => unknown,
): T {
  if (value instanceof type) return value;
  throw invalid(owner, property, `a ${kindOf(type)}`, value);
}

/** A 32-bit mask as an unsigned number. Signed ones, such as `~2` and `1 << 31`, are accepted. */
export function checkMask(owner: Owner, property: string, value: number): number {
  return checkInteger(owner, property, value, -0x80000000, 0xffffffff) >>> 0;
}

/** A frozen copy of an array-like of exactly `length` finite numbers. */
export function frozenVector(
  owner: Owner,
  property: string,
  value: ArrayLike<number>,
  length: number,
): readonly number[] {
  const copy = value?.length === length ? Array.from(value) : null;
  if (copy?.every(Number.isFinite)) return Object.freeze(copy);
  throw invalid(owner, property, `an array of ${length} finite numbers`, value);
}
