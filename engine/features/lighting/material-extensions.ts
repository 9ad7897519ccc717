/*
 * The properties that StandardMaterial has for glTF's material extensions. Few materials use any, so they share one object
 * of defaults, and have no texels and no shader code for them.
 */
import { checkNumber, checkPositive, type Owner } from '../../core/checks.js';
import { BLACK, WHITE, type ColorInput } from '../../core/color.js';
import type { MapName } from '../../resources/map-transforms.js';
import type { Texture } from '../../resources/texture.js';

/** @category Materials */
export interface MaterialExtensionOptions {
  /** The index of refraction, from 1, which also sets how much a non-metal reflects. 0 stands for infinity. Default 1.5. */
  ior?: number;
  /** The share of a non-metal that is glass, from 0 to 1. `color` tints it, and `roughness` blurs it. Default 0. */
  transmission?: number;
  /** Its red multiplies `transmission`. */
  transmissionMap?: Texture | null;
  /** How far light goes through the glass, in the mesh's own space. The default, 0, is a thin wall, which bends nothing. */
  thickness?: number;
  /** Its green multiplies `thickness`. */
  thicknessMap?: Texture | null;
  /** What white light becomes after `attenuationDistance` in the glass. Default white. */
  attenuationColor?: ColorInput;
  /** In metres. Default `Infinity`. */
  attenuationDistance?: number;
  /** How far thick glass parts colours: 20 over its Abbe number. Default 0. */
  dispersion?: number;
  /** The soft rim of cloth. The default, black, is none. */
  sheenColor?: ColorInput;
  /** sRGB colour, which multiplies `sheenColor`. */
  sheenColorMap?: Texture | null;
  /** From 0 to 1. Default 0. */
  sheenRoughness?: number;
  /** Its alpha multiplies `sheenRoughness`. */
  sheenRoughnessMap?: Texture | null;
  /** The strength of a thin film, as of soap or oil, from 0 to 1. Default 0. */
  iridescence?: number;
  /** Its red multiplies `iridescence`. */
  iridescenceMap?: Texture | null;
  /** The film's index of refraction, from 1. Default 1.3. */
  iridescenceIor?: number;
  /** The film's thickness where its map is black, in nanometres. Default 100. */
  iridescenceThicknessMinimum?: number;
  /** The same where the map is white, or with no map. Default 400. */
  iridescenceThicknessMaximum?: number;
  /** Its green goes from the minimum to the maximum. */
  iridescenceThicknessMap?: Texture | null;
  /** Stretches highlights along the tangent, as on brushed metal, from 0 to 1. Default 0. */
  anisotropy?: number;
  /** Turns that direction towards the bitangent, in radians. Default 0. */
  anisotropyRotation?: number;
  /** Its red and green are the direction, and its blue multiplies `anisotropy`. */
  anisotropyMap?: Texture | null;
  /** Baked light, on the second UV set, in place of ambient and environment diffuse light. White lights as an ambient of 1. */
  lightMap?: Texture | null;
}

export const NO_EXTENSIONS = {
  ior: 1.5,
  transmission: 0,
  thickness: 0,
  attenuationColor: WHITE,
  attenuationDistance: Infinity,
  dispersion: 0,
  sheenColor: BLACK,
  sheenRoughness: 0,
  iridescence: 0,
  iridescenceIor: 1.3,
  iridescenceThicknessMinimum: 100,
  iridescenceThicknessMaximum: 400,
  anisotropy: 0,
  anisotropyRotation: 0,
};

export type Extensions = Readonly<typeof NO_EXTENSIONS>;

type Check = (owner: Owner, name: string, value: number) => number;

function between(least?: number, most?: number): Check {
  return (owner, name, value) => checkNumber(owner, name, value, least, most);
}

/** Each with its check. */
export const EXTENSION_NUMBERS: Partial<Record<keyof Extensions, Check>> = {
  ior: (owner, name, value) => (value === 0 ? 0 : checkNumber(owner, name, value, 1)),
  transmission: between(0, 1),
  thickness: between(0),
  attenuationDistance: (owner, name, value) =>
    value === Infinity ? value : checkPositive(owner, name, value),
  dispersion: between(0),
  sheenRoughness: between(0, 1),
  iridescence: between(0, 1),
  iridescenceIor: between(1),
  iridescenceThicknessMinimum: between(0),
  iridescenceThicknessMaximum: between(0),
  anisotropy: between(0, 1),
  anisotropyRotation: between(),
};

/** Each with the define under which it is read. */
export const EXTENSION_MAPS: Partial<Record<MapName, string>> = {
  lightMap: 'SC_LIT',
  transmissionMap: 'SC_TRANSMISSION',
  thicknessMap: 'SC_VOLUME',
  sheenColorMap: 'SC_SHEEN',
  sheenRoughnessMap: 'SC_SHEEN',
  iridescenceMap: 'SC_IRIDESCENCE',
  iridescenceThicknessMap: 'SC_IRIDESCENCE',
  anisotropyMap: 'SC_ANISOTROPY',
};

export const EXTENSION_NAMES = Object.keys({ ...NO_EXTENSIONS, ...EXTENSION_MAPS });

/** The extras of a material that has any of them. mesh/extras.glsl names the last five. */
export const EXTENDED_TEXELS = 46;
const FIRST_TEXEL = 41;
/** Stands in for an infinite index of refraction. */
const DENSEST = 1e4;

export function extensionDefines(values: Extensions, transmits: boolean): string[] {
  const isThick = transmits && values.thickness > 0;
  const isOn = {
    SC_TRANSMISSION: transmits,
    SC_VOLUME: isThick,
    SC_DISPERSION: isThick && values.dispersion > 0,
    SC_SHEEN: values.sheenColor.some((channel) => channel > 0),
    SC_IRIDESCENCE: values.iridescence > 0,
    SC_ANISOTROPY: values.anisotropy > 0,
  };
  return Object.entries(isOn).flatMap(([define, on]) => (on ? define : []));
}

/** A non-metal's reflectance at normal incidence, as a multiple of the default's. */
export function reflectanceScale({ ior }: Extensions): number {
  return ((ior - 1) / (ior + 1)) ** 2 / 0.04;
}

/** Beer's coefficient for each channel, per metre. */
function absorption({ attenuationColor, attenuationDistance }: Extensions): number[] {
  return attenuationColor.map(
    (channel) => -Math.log(Math.min(Math.max(channel, 1e-30), 1)) / attenuationDistance,
  );
}

export function writeExtensions(values: Extensions, write: (texel: number, values: number[]) => void): void {
  const { iridescenceThicknessMinimum: thinnest, iridescenceThicknessMaximum: thickest } = values;
  const texels = [
    [values.transmission, values.ior || DENSEST, values.thickness, values.dispersion],
    absorption(values),
    [...values.sheenColor, values.sheenRoughness],
    [values.iridescence, values.iridescenceIor, thinnest, thickest],
    [values.anisotropy, Math.cos(values.anisotropyRotation), Math.sin(values.anisotropyRotation)],
  ];
  texels.forEach((texel, index) => write(FIRST_TEXEL + index, texel));
}
