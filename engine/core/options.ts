import { invalid, type Owner } from './checks.js';
import { EngineError } from './errors.js';

/** Advice for users who write three.js's names. */
const REMEDIES: Readonly<Record<string, string>> = {
  alphaTest: 'alphaCutoff',
  aoMap: 'occlusionMap',
  aspect: "nothing: the view's viewport gives the aspect ratio",
  blending: 'blend',
  castShadow: 'castShadows on a mesh, or shadows on a light',
  metalness: 'metallic',
  receiveShadow: 'receiveShadows',
  side: 'doubleSided',
  transparent: "an opacity below 1, or blend: 'alpha'",
  vertexColors: "nothing: a geometry's colors always apply",
};

/** Throws for positional arguments, which destructuring would treat as empty options. */
export function optionsOf<T extends object>(owner: Owner, options: T): T {
  if (typeof options === 'object' && options !== null && !Array.isArray(options)) return options;
  throw invalid(owner, 'its argument', 'one object of options', options);
}

/** For assigning a property that three.js has under another name. */
export function unknownProperty(owner: Owner, name: string): EngineError {
  return new EngineError(
    'UNKNOWN_OPTION',
    `${owner}: there is no property "${name}". Use ${REMEDIES[name]}.`,
  );
}

/** Throws if any option is left in `rest` once the known ones are taken out, as a typo would fail silently. */
export function rejectUnknownOptions(owner: Owner, rest: object): void {
  for (const name in rest) {
    if ((rest as Record<string, unknown>)[name] === undefined) continue;
    const remedy = Object.hasOwn(REMEDIES, name)
      ? `Use ${REMEDIES[name]}.`
      : 'Check its spelling against the API reference.';
    throw new EngineError('UNKNOWN_OPTION', `${owner}: there is no option "${name}". ${remedy}`);
  }
}
