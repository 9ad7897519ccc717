/* The properties that a track can drive beside a node's transform and morph weights. They go through their setters. */
import { MAP_NAMES, type MapName } from '../resources/map-transforms.js';
import type { Material } from '../resources/material.js';
import type { Mesh } from '../scene/mesh.js';

/** How many numbers a value has, and the range that they are clamped to, since a cubic curve overshoots its keys. */
type Kind = readonly [size: number, least: number, most: number];

const SHARE: Kind = [1, 0, 1];
const COLOR: Kind = [3, 0, Infinity];
const AMOUNT: Kind = [1, 0, Infinity];
const POSITIVE: Kind = [1, 1e-9, Infinity];
const NUMBER: Kind = [1, -Infinity, Infinity];
const IOR: Kind = [1, 1, Infinity];

const KINDS = {
  visible: SHARE,
  color: COLOR,
  intensity: AMOUNT,
  range: POSITIVE,
  angle: [1, 1e-9, Math.PI / 2],
  innerAngle: [1, 0, Math.PI / 2],
  fov: [1, 1e-9, 3.14],
  height: POSITIVE,
  near: NUMBER,
  far: POSITIVE,
  opacity: SHARE,
  alphaCutoff: AMOUNT,
  metallic: SHARE,
  roughness: SHARE,
  emissive: COLOR,
  normalScale: NUMBER,
  occlusionStrength: SHARE,
  specular: SHARE,
  specularColor: COLOR,
  clearcoat: SHARE,
  clearcoatRoughness: SHARE,
  clearcoatNormalScale: NUMBER,
  ior: IOR,
  transmission: SHARE,
  thickness: AMOUNT,
  attenuationColor: COLOR,
  attenuationDistance: POSITIVE,
  dispersion: AMOUNT,
  sheenColor: COLOR,
  sheenRoughness: SHARE,
  iridescence: SHARE,
  iridescenceIor: IOR,
  iridescenceThicknessMinimum: AMOUNT,
  iridescenceThicknessMaximum: AMOUNT,
  anisotropy: SHARE,
  anisotropyRotation: NUMBER,
} satisfies Record<string, Kind>;

const TRANSFORM_DEFAULTS = { offset: [0, 0], rotation: 0, scale: [1, 1] };

type TransformPart = keyof typeof TRANSFORM_DEFAULTS;

/** `undefined` for what is no such property. */
export function kindOfProperty(property: string): Kind | undefined {
  if (Object.hasOwn(KINDS, property)) return KINDS[property as keyof typeof KINDS];
  if (morphTargetOf(property) >= 0) return NUMBER;
  const [map, part] = transformPartOf(property);
  if (!MAP_NAMES.includes(map) || !Object.hasOwn(TRANSFORM_DEFAULTS, part)) return undefined;
  return part === 'rotation' ? NUMBER : [2, -Infinity, Infinity];
}

function transformPartOf(property: string): [MapName, TransformPart] {
  return (/^mapTransforms\.(\w+)\.(\w+)$/.exec(property)?.slice(1) ?? []) as [MapName, TransformPart];
}

/** The index in a name such as 'morphWeights.2', or else -1. */
function morphTargetOf(property: string): number {
  return Number(/^morphWeights\.(\d+)$/.exec(property)?.[1] ?? -1);
}

export function hasProperty(target: object, property: string): boolean {
  const morphTarget = morphTargetOf(property);
  if (morphTarget >= 0) return morphTarget < (target as Mesh).morphWeights?.length;
  return property.split('.')[0] in target;
}

export function readProperty(target: object, property: string): number[] {
  if (morphTargetOf(property) >= 0) return [(target as Mesh).morphWeights[morphTargetOf(property)]];
  const [map, part] = transformPartOf(property);
  const value = map
    ? ((target as Material).mapTransforms[map]?.[part] ?? TRANSFORM_DEFAULTS[part])
    : Reflect.get(target, property);
  return typeof value === 'object' ? Array.from(value) : [Number(value)];
}

/** Whether it is a lamp's range that follows the intensity, and must do so again once no clip drives it. */
export function isAutomatic(target: object, property: string): boolean {
  return (
    property === 'range' &&
    Reflect.get((target as { _options?(): object })._options?.() ?? {}, property) === undefined
  );
}

export function writeProperty(target: object, property: string, values: Float64Array): void {
  const present = readProperty(target, property);
  if (values.every((value, i) => value === present[i])) return;
  // Only an orthographic camera may have its near plane behind it.
  const [size, least, most] = property === 'near' && 'fov' in target ? POSITIVE : kindOfProperty(property)!;
  // A blend with an infinite rest value, as of a camera's `far`, gives NaN.
  const numbers = Array.from(values, (value) =>
    Math.min(Math.max(Number.isNaN(value) ? most : value, least), most),
  );
  const value = size > 1 ? numbers : numbers[0];
  const [map, part] = transformPartOf(property);
  if (map) {
    const { mapTransforms } = target as Material;
    (target as Material).mapTransforms = {
      ...mapTransforms,
      [map]: { ...mapTransforms[map], [part]: value },
    };
  } else if (morphTargetOf(property) >= 0) {
    const weights = [...(target as Mesh).morphWeights];
    weights[morphTargetOf(property)] = numbers[0];
    (target as Mesh).morphWeights = weights;
  } else {
    Reflect.set(target, property, property === 'visible' ? numbers[0] >= 0.5 : value);
  }
}
