import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import { checkSource } from '../../shader/uniform-sources.js';
import { Filter } from './filter.js';

/** @category Effects */
export interface BuiltInOptions {
  /** Default `true`. Switching it compiles nothing. */
  enabled?: boolean;
}

/**
 * A filter whose options are writable properties. Each may be a function, which is called once a frame.
 * @category Effects
 */
export type BuiltInFilter<Options> = Filter & Required<Options>;

/** A filter that is its own uniform source. `defaults` names every option. */
export function builtIn<Options extends BuiltInOptions>(
  name: string,
  source: string,
  defaults: Required<Omit<Options, 'enabled'>>,
  options: Options,
): BuiltInFilter<Options> {
  const given = Object.entries(optionsOf(name, options)).filter(([, value]) => value !== undefined);
  rejectUnknownOptions(
    name,
    Object.fromEntries(given.filter(([key]) => key !== 'enabled' && !(key in defaults))),
  );
  for (const [key, value] of given) {
    if (typeof defaults[key as keyof typeof defaults] === 'number') checkSource(name, key, value);
  }
  const filter = Object.assign(new Filter({ name, source }), defaults, Object.fromEntries(given));
  filter.uniforms = filter;
  return filter as Filter as BuiltInFilter<Options>;
}
