/**
 * What a piece of JSON must look like.
 *
 *   'string', 'boolean', 'number', 'whole'   such a value
 *   'any'                                    any value
 *   '#nodes'                                 an index into the list at that path
 *   3                                        an array of three numbers
 *   [shape]                                  an array of any length
 *   { a: shape, 'b!': shape }                an object that must have b and may have a, or anything else
 *   { '*': shape }                           an object with any names
 */
export type Shape = string | number | readonly [Shape] | { readonly [name: string]: Shape };

/** The type of the values that have a shape. */
export type Shaped<S> = S extends 'any'
  ? unknown
  : S extends 'string'
    ? string
    : S extends 'boolean'
      ? boolean
      : S extends string
        ? number
        : S extends number
          ? number[]
          : S extends readonly [infer Item]
            ? Shaped<Item>[]
            : S extends { '*': infer Value }
              ? Record<string, Shaped<Value>>
              : Fields<S>;

type Fields<S> = { [K in keyof S as K extends `${infer Name}!` ? Name : never]: Shaped<S[K]> } & {
  [K in keyof S as K extends `${string}!` ? never : K]?: Shaped<S[K]>;
};

type JSONObject = Record<string, unknown>;

/**
 * Says where and how `value` first departs from its shape, or gives `undefined`. Each `null` in an object is
 * removed, since some exporters write it for what they leave out.
 */
export function misfit(value: unknown, shape: Shape, root = value): string | undefined {
  if (typeof shape === 'string') return scalarMisfit(value, shape, root);
  if (typeof shape === 'number') {
    const fits = Array.isArray(value) && value.length === shape && value.every(Number.isFinite);
    return fits ? undefined : ` must be ${shape} numbers`;
  }
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) return ' must be an array';
    for (let index = 0; index < value.length; index++) {
      const fault = misfit(value[index], shape[0], root);
      if (fault) return `[${index}]${fault}`;
    }
    return undefined;
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return ' must be an object';
  return fieldMisfit(value as JSONObject, shape as Record<string, Shape>, root);
}

function fieldMisfit(object: JSONObject, shape: Record<string, Shape>, root: unknown): string | undefined {
  const hasAnyNames = '*' in shape;
  for (const key of Object.keys(hasAnyNames ? object : shape)) {
    const isRequired = !hasAnyNames && key.endsWith('!');
    const name = isRequired ? key.slice(0, -1) : key;
    if (object[name] === null) delete object[name];
    if (!Object.hasOwn(object, name)) {
      if (isRequired) return `.${name} is missing`;
      continue;
    }
    const fault = misfit(object[name], shape[hasAnyNames ? '*' : key], root);
    if (fault) return `.${name}${fault}`;
  }
  return undefined;
}

function scalarMisfit(value: unknown, shape: string, root: unknown): string | undefined {
  if (shape === 'any') return undefined;
  if (shape === 'string' || shape === 'boolean')
    return typeof value === shape ? undefined : ` must be a ${shape}`;
  if (shape === 'number') return Number.isFinite(value) ? undefined : ' must be a number';
  if (!Number.isSafeInteger(value)) return ' must be a whole number';
  const whole = value as number;
  if (shape === 'whole') return whole >= 0 ? undefined : ' must be 0 or more';

  const path = shape.slice(1).split('.');
  const list = path.reduce((object, name) => (object as JSONObject | undefined)?.[name], root);
  const count = Array.isArray(list) ? list.length : 0;
  if (whole >= 0 && whole < count) return undefined;
  return ` is ${whole}, an index out of range: the number of ${path.at(-1)} is ${count}`;
}
