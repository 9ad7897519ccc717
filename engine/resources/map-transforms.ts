import { checkChoice, checkNumber, frozenVector, type Owner } from '../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';

/** The texture slots that materials can have, most important first. */
export const MAP_NAMES = [
  'map',
  'normalMap',
  'metalRoughnessMap',
  'emissiveMap',
  'occlusionMap',
  'bumpMap',
  'specularMap',
  'clearcoatMap',
  'clearcoatRoughnessMap',
  'clearcoatNormalMap',
  'specularColorMap',
  'lightMap',
  'transmissionMap',
  'sheenColorMap',
  'anisotropyMap',
  'thicknessMap',
  'iridescenceMap',
  'iridescenceThicknessMap',
  'sheenRoughnessMap',
] as const;

/** @category Materials */
export type MapName =
  | 'map'
  | 'normalMap'
  | 'metalRoughnessMap'
  | 'emissiveMap'
  | 'occlusionMap'
  | 'bumpMap'
  | 'specularMap'
  | 'clearcoatMap'
  | 'clearcoatRoughnessMap'
  | 'clearcoatNormalMap'
  | 'specularColorMap'
  | 'lightMap'
  | 'transmissionMap'
  | 'sheenColorMap'
  | 'anisotropyMap'
  | 'thicknessMap'
  | 'iridescenceMap'
  | 'iridescenceThicknessMap'
  | 'sheenRoughnessMap';

/**
 * Where a map is read, as in KHR_texture_transform: the UVs are scaled, then turned, then offset.
 * @category Materials
 */
export interface MapTransform {
  /** 1 takes the geometry's `uvs2`. Default 0, and 1 for `lightMap`. */
  readonly uvSet?: 0 | 1;
  /** Default `[0, 0]`. */
  readonly offset?: ArrayLike<number>;
  /** In radians. Default 0. */
  readonly rotation?: number;
  /** Default `[1, 1]`. */
  readonly scale?: ArrayLike<number>;
}

/** @category Materials */
export type MapTransforms = Readonly<Partial<Record<MapName, MapTransform>>>;

export function defaultUvSet(name: string): 0 | 1 {
  return name === 'lightMap' ? 1 : 0;
}

/** A checked and frozen copy, with every default filled in. */
export function frozenTransforms(owner: Owner, transforms: MapTransforms): MapTransforms {
  const given = Object.entries(optionsOf(`${owner}: mapTransforms`, transforms)).filter(
    ([, transform]) => transform,
  );
  const entries = given.map(
    ([name, { uvSet = defaultUvSet(name), offset = [0, 0], rotation = 0, scale = [1, 1], ...rest }]) => {
      rejectUnknownOptions(owner, rest);
      const transform = {
        uvSet: checkChoice(owner, 'uvSet', uvSet, [0, 1]),
        offset: frozenVector(owner, "a map's offset", offset, 2),
        rotation: checkNumber(owner, "a map's rotation", rotation),
        scale: frozenVector(owner, "a map's scale", scale, 2),
      };
      return [
        checkChoice<string>(owner, 'a key of mapTransforms', name, MAP_NAMES),
        Object.freeze(transform),
      ];
    },
  );
  return Object.freeze(Object.fromEntries(entries));
}

/** A transform as two texels: the row of its matrix for u, with the UV set, then the row for v. */
export function transformRows({
  uvSet = 0,
  offset = [0, 0],
  rotation = 0,
  scale = [1, 1],
}: MapTransform = {}): number[] {
  const [cosine, sine] = [Math.cos(rotation), Math.sin(rotation)];
  return [
    cosine * scale[0],
    sine * scale[1],
    offset[0],
    uvSet,
    -sine * scale[0],
    cosine * scale[1],
    offset[1],
    0,
  ];
}
