import anisotropy from '../../../shaders/lighting/anisotropy.glsl';
import clearcoatSource from '../../../shaders/lighting/clearcoat.glsl';
import iridescence from '../../../shaders/lighting/iridescence.glsl';
import sheen from '../../../shaders/lighting/sheen.glsl';
import { checkChoice, checkNumber } from '../../core/checks.js';
import { BLACK, toColor, WHITE, type Color, type ColorInput } from '../../core/color.js';
import { optionsOf } from '../../core/options.js';
import { nextVersion } from '../../core/version.js';
import { registerFeature } from '../../render/view/feature.js';
import type { MapName } from '../../resources/map-transforms.js';
import { EXTRA_TEXELS, Material, type MaterialOptions } from '../../resources/material.js';
import type { Texture } from '../../resources/texture.js';
import { addChunks } from '../../shader/chunks.js';
import { expectGlass, Glass } from '../glass/glass.js';
import { LIGHTING_CHUNKS } from './lighting-chunks.js';
import {
  EXTENDED_TEXELS,
  EXTENSION_MAPS,
  EXTENSION_NAMES,
  EXTENSION_NUMBERS,
  extensionDefines,
  NO_EXTENSIONS,
  reflectanceScale,
  writeExtensions,
  type Extensions,
  type MaterialExtensionOptions,
} from './material-extensions.js';

addChunks({
  ...LIGHTING_CHUNKS,
  'lighting/anisotropy.glsl': anisotropy,
  'lighting/clearcoat.glsl': clearcoatSource,
  'lighting/iridescence.glsl': iridescence,
  'lighting/sheen.glsl': sheen,
});
registerFeature(Glass);

/** @category Materials */
export interface StandardMaterialOptions extends MaterialOptions, MaterialExtensionOptions {
  /** From 0 to 1. Default 0. */
  metallic?: number;
  /** From 0 to 1. Default 0.5. */
  roughness?: number;
  /** As in glTF: green multiplies `roughness`, and blue `metallic`. */
  metalRoughnessMap?: Texture | null;
  /** Scales all non-metal reflection; 0 is pure matte. Default 1. */
  specular?: number;
  /** Its red multiplies `specular`. */
  specularMap?: Texture | null;
  /** `'a'` takes the specular map's alpha in place of its red, as glTF does. Default `'r'`. */
  specularChannel?: 'r' | 'a';
  /** Tints non-metal reflection when seen head on. Default white. */
  specularColor?: ColorInput;
  /** sRGB colour, which multiplies `specularColor`. */
  specularColorMap?: Texture | null;
  /** A layer of varnish over it all, from 0 to 1. Default 0. */
  clearcoat?: number;
  /** Its red multiplies `clearcoat`. */
  clearcoatMap?: Texture | null;
  /** From 0 to 1. Default 0. */
  clearcoatRoughness?: number;
  /** Its green multiplies `clearcoatRoughness`. */
  clearcoatRoughnessMap?: Texture | null;
  /** The clear coat's own normal map. Without one, the coat is smooth over any relief below. */
  clearcoatNormalMap?: Texture | null;
  /** Default 1. */
  clearcoatNormalScale?: number;
  /** The light that the surface gives off. Default black, or white if there is an `emissiveMap`. */
  emissive?: ColorInput;
  /** sRGB colour, which multiplies `emissive`. */
  emissiveMap?: Texture | null;
  /** Tangent-space normals as in glTF: green points up the image. */
  normalMap?: Texture | null;
  /** Scales the normal map's tilt. Default 1. */
  normalScale?: number;
  /** Heights in its red. */
  bumpMap?: Texture | null;
  /** The height of white above black in the bump map, in metres. Default 0.02. */
  bumpScale?: number;
  /** Its red multiplies ambient and environment light. */
  occlusionMap?: Texture | null;
  /** How much of the occlusion map applies, from 0 to 1. Default 1. */
  occlusionStrength?: number;
}

/**
 * A lit surface, with glTF's metal-roughness shading. Every one of the {@link StandardMaterialOptions} is also
 * a writable property.
 *
 * @example
 * const brass = new StandardMaterial({ color: '#e1b45a', metallic: 1, roughness: 0.3 });
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Materials
 */
export class StandardMaterial extends Material {
  /** @internal */
  static override readonly _kind: string = 'StandardMaterial';
  declare ior: number;
  declare transmission: number;
  declare thickness: number;
  declare attenuationDistance: number;
  declare dispersion: number;
  declare sheenRoughness: number;
  declare iridescence: number;
  declare iridescenceIor: number;
  declare iridescenceThicknessMinimum: number;
  declare iridescenceThicknessMaximum: number;
  declare anisotropy: number;
  declare anisotropyRotation: number;
  declare lightMap: Texture | null;
  declare transmissionMap: Texture | null;
  declare sheenColorMap: Texture | null;
  declare anisotropyMap: Texture | null;
  declare thicknessMap: Texture | null;
  declare iridescenceMap: Texture | null;
  declare iridescenceThicknessMap: Texture | null;
  declare sheenRoughnessMap: Texture | null;
  /** @internal It is replaced, never changed. */
  _extensions = NO_EXTENSIONS;
  #metallic = 0;
  #roughness = 0;
  #specular = 0;
  #emissive: Color | undefined;
  #specularChannel: 'r' | 'a' = 'r';
  #specularColor = WHITE;
  #clearcoat = 0;
  #clearcoatRoughness = 0;
  #clearcoatNormalScale = 0;
  #normalScale = 0;
  #bumpScale = 0;
  #occlusionStrength = 0;

  constructor(options: StandardMaterialOptions = {}) {
    const {
      metallic = 0,
      roughness = 0.5,
      metalRoughnessMap = null,
      specular = 1,
      specularMap = null,
      specularChannel = 'r',
      specularColor = WHITE,
      specularColorMap = null,
      clearcoat = 0,
      clearcoatMap = null,
      clearcoatRoughness = 0,
      clearcoatRoughnessMap = null,
      clearcoatNormalMap = null,
      clearcoatNormalScale = 1,
      emissive,
      emissiveMap = null,
      normalMap = null,
      normalScale = 1,
      bumpMap = null,
      bumpScale = 0.02,
      occlusionMap = null,
      occlusionStrength = 1,
      ...rest
    } = optionsOf(new.target._kind, options);
    const entries = Object.entries(rest);
    const isExtension = ([name]: [string, unknown]): boolean => EXTENSION_NAMES.includes(name);
    super(Object.fromEntries(entries.filter((entry) => !isExtension(entry))));
    Object.assign(
      this,
      Object.fromEntries(entries.filter((entry) => isExtension(entry) && entry[1] !== undefined)),
    );
    this.metallic = metallic;
    this.roughness = roughness;
    this.metalRoughnessMap = metalRoughnessMap;
    this.specular = specular;
    this.specularMap = specularMap;
    this.specularChannel = specularChannel;
    this.specularColor = specularColor;
    this.specularColorMap = specularColorMap;
    this.clearcoat = clearcoat;
    this.clearcoatMap = clearcoatMap;
    this.clearcoatRoughness = clearcoatRoughness;
    this.clearcoatRoughnessMap = clearcoatRoughnessMap;
    this.clearcoatNormalMap = clearcoatNormalMap;
    this.clearcoatNormalScale = clearcoatNormalScale;
    if (emissive !== undefined) this.emissive = emissive;
    this.emissiveMap = emissiveMap;
    this.normalMap = normalMap;
    this.normalScale = normalScale;
    this.bumpMap = bumpMap;
    this.bumpScale = bumpScale;
    this.occlusionMap = occlusionMap;
    this.occlusionStrength = occlusionStrength;
  }

  get metallic(): number {
    return this.#metallic;
  }
  set metallic(metallic: number) {
    this.#metallic = checkNumber(this, 'metallic', metallic, 0, 1);
    this._version = nextVersion();
  }

  get roughness(): number {
    return this.#roughness;
  }
  set roughness(roughness: number) {
    this.#roughness = checkNumber(this, 'roughness', roughness, 0, 1);
    this._version = nextVersion();
  }

  get metalRoughnessMap(): Texture | null {
    return this._maps.metalRoughnessMap ?? null;
  }
  set metalRoughnessMap(texture: Texture | null) {
    this._setMap('metalRoughnessMap', texture);
  }

  get specular(): number {
    return this.#specular;
  }
  set specular(specular: number) {
    this.#specular = checkNumber(this, 'specular', specular, 0, 1);
    this._version = nextVersion();
  }

  get specularMap(): Texture | null {
    return this._maps.specularMap ?? null;
  }
  set specularMap(texture: Texture | null) {
    this._setMap('specularMap', texture);
  }

  get specularChannel(): 'r' | 'a' {
    return this.#specularChannel;
  }
  set specularChannel(specularChannel: 'r' | 'a') {
    this.#specularChannel = checkChoice(this, 'specularChannel', specularChannel, ['r', 'a']);
    this._stateVersion = nextVersion();
  }

  get specularColor(): Color {
    return this.#specularColor;
  }
  set specularColor(specularColor: ColorInput) {
    const color = toColor(this, 'specularColor', specularColor);
    const kept = color.every((channel) => channel === 1) ? WHITE : color;
    if ((kept === WHITE) !== (this.#specularColor === WHITE)) this._stateVersion = nextVersion();
    this.#specularColor = kept;
    this._version = nextVersion();
  }

  get specularColorMap(): Texture | null {
    return this._maps.specularColorMap ?? null;
  }
  set specularColorMap(texture: Texture | null) {
    this._setMap('specularColorMap', texture);
  }

  get clearcoat(): number {
    return this.#clearcoat;
  }
  set clearcoat(clearcoat: number) {
    checkNumber(this, 'clearcoat', clearcoat, 0, 1);
    if ((clearcoat === 0) !== (this.#clearcoat === 0)) this._stateVersion = nextVersion();
    this.#clearcoat = clearcoat;
    this._version = nextVersion();
  }

  get clearcoatMap(): Texture | null {
    return this._maps.clearcoatMap ?? null;
  }
  set clearcoatMap(texture: Texture | null) {
    this._setMap('clearcoatMap', texture);
  }

  get clearcoatRoughness(): number {
    return this.#clearcoatRoughness;
  }
  set clearcoatRoughness(clearcoatRoughness: number) {
    this.#clearcoatRoughness = checkNumber(this, 'clearcoatRoughness', clearcoatRoughness, 0, 1);
    this._version = nextVersion();
  }

  get clearcoatRoughnessMap(): Texture | null {
    return this._maps.clearcoatRoughnessMap ?? null;
  }
  set clearcoatRoughnessMap(texture: Texture | null) {
    this._setMap('clearcoatRoughnessMap', texture);
  }

  get clearcoatNormalMap(): Texture | null {
    return this._maps.clearcoatNormalMap ?? null;
  }
  set clearcoatNormalMap(texture: Texture | null) {
    this._setMap('clearcoatNormalMap', texture);
  }

  get clearcoatNormalScale(): number {
    return this.#clearcoatNormalScale;
  }
  set clearcoatNormalScale(clearcoatNormalScale: number) {
    this.#clearcoatNormalScale = checkNumber(this, 'clearcoatNormalScale', clearcoatNormalScale);
    this._version = nextVersion();
  }

  get emissive(): Color {
    return this.#emissive ?? (this.emissiveMap ? WHITE : BLACK);
  }
  set emissive(emissive: ColorInput) {
    this.#emissive = toColor(this, 'emissive', emissive);
    this._version = nextVersion();
  }

  get emissiveMap(): Texture | null {
    return this._maps.emissiveMap ?? null;
  }
  set emissiveMap(texture: Texture | null) {
    this._setMap('emissiveMap', texture);
  }

  get normalMap(): Texture | null {
    return this._maps.normalMap ?? null;
  }
  set normalMap(texture: Texture | null) {
    this._setMap('normalMap', texture);
  }

  get normalScale(): number {
    return this.#normalScale;
  }
  set normalScale(normalScale: number) {
    this.#normalScale = checkNumber(this, 'normalScale', normalScale);
    this._version = nextVersion();
  }

  get bumpMap(): Texture | null {
    return this._maps.bumpMap ?? null;
  }
  set bumpMap(texture: Texture | null) {
    this._setMap('bumpMap', texture);
  }

  get bumpScale(): number {
    return this.#bumpScale;
  }
  set bumpScale(bumpScale: number) {
    this.#bumpScale = checkNumber(this, 'bumpScale', bumpScale);
    this._version = nextVersion();
  }

  get occlusionMap(): Texture | null {
    return this._maps.occlusionMap ?? null;
  }
  set occlusionMap(texture: Texture | null) {
    this._setMap('occlusionMap', texture);
  }

  get occlusionStrength(): number {
    return this.#occlusionStrength;
  }
  set occlusionStrength(occlusionStrength: number) {
    this.#occlusionStrength = checkNumber(this, 'occlusionStrength', occlusionStrength, 0, 1);
    this._version = nextVersion();
  }

  get attenuationColor(): Color {
    return this._extensions.attenuationColor;
  }
  set attenuationColor(color: ColorInput) {
    this._setExtension('attenuationColor', toColor(this, 'attenuationColor', color));
  }

  get sheenColor(): Color {
    return this._extensions.sheenColor;
  }
  set sheenColor(color: ColorInput) {
    this._setExtension('sheenColor', toColor(this, 'sheenColor', color));
  }

  /** @internal */
  _setExtension(name: keyof Extensions, value: number | Color): void {
    const before = `${this._defines()}`;
    this._extensions = { ...this._extensions, [name]: value };
    this._hasTransmission = this.transmission > 0;
    this._decideBlend();
    if (this._hasTransmission) expectGlass();
    if (`${this._defines()}` !== before) this._stateVersion = nextVersion();
    this._version = nextVersion();
  }

  get #extensionDefines(): string[] {
    return this._extensions === NO_EXTENSIONS ? [] : extensionDefines(this._extensions, this._transmits);
  }

  get #isExtended(): boolean {
    return this.#extensionDefines.length > 0 || !!this.lightMap;
  }

  get #hasOwnReflectance(): boolean {
    return this.#specularColor !== WHITE || this.ior !== NO_EXTENSIONS.ior;
  }

  /** @internal */
  override _defines(): string[] {
    const defines = ['SC_LIT', `SC_SPECULAR_CHANNEL ${this.#specularChannel}`, ...this.#extensionDefines];
    if (this.#hasOwnReflectance) defines.push('SC_SPECULAR_COLOR');
    if (this.#clearcoat > 0) defines.push('SC_CLEARCOAT');
    if (this.#isExtended) defines.push('SC_EXTENDED');
    if (this._ignoresAlpha) defines.push('SC_IGNORES_ALPHA');
    return defines;
  }

  /** @internal */
  override _mapsInUse(): MapName[] {
    const defines = this._defines();
    const defineOf = (name: MapName): string =>
      EXTENSION_MAPS[name] ?? (name.startsWith('clearcoat') ? 'SC_CLEARCOAT' : 'SC_LIT');
    return super._mapsInUse().filter((name) => defines.includes(defineOf(name)));
  }

  /** @internal */
  override get _isAlwaysClear(): boolean {
    return this._transmits && this.#metallic === 0 && !this.transmissionMap && !this.surface;
  }

  /** @internal */
  override get _extraTexels(): number {
    if (this.#isExtended) return EXTENDED_TEXELS;
    return this.#clearcoat > 0 || this.#hasOwnReflectance ? EXTRA_TEXELS : super._extraTexels;
  }

  /** @internal */
  override _writeRow(floats: Float32Array, at: number): void {
    floats.set(this.emissive, at + 4);
    floats[at + 8] = this.#metallic;
    floats[at + 9] = this.#roughness;
    floats[at + 10] = this.#specular;
    floats[at + 11] = this.#occlusionStrength;
    floats[at + 12] = this.#normalScale;
    floats[at + 13] = this.#bumpScale;
  }

  /** @internal */
  override _writeExtras(write: (texel: number, values: ArrayLike<number>) => void): void {
    write(
      0,
      this.#specularColor.map((channel) => channel * reflectanceScale(this._extensions)),
    );
    write(1, [this.#clearcoat, this.#clearcoatRoughness, this.#clearcoatNormalScale]);
    writeExtensions(this._extensions, write);
  }
}

for (const [name, check] of Object.entries(EXTENSION_NUMBERS)) {
  Object.defineProperty(StandardMaterial.prototype, name, {
    get(this: StandardMaterial) {
      return this._extensions[name as keyof Extensions];
    },
    set(this: StandardMaterial, value: number) {
      this._setExtension(name as keyof Extensions, check(this, name, value));
    },
  });
}
for (const name of Object.keys(EXTENSION_MAPS) as MapName[]) {
  Object.defineProperty(StandardMaterial.prototype, name, {
    get(this: StandardMaterial) {
      return this._maps[name] ?? null;
    },
    set(this: StandardMaterial, texture: Texture | null) {
      this._setMap(name, texture);
    },
  });
}
