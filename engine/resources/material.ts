import { checkChoice, checkNumber, checkPositive, invalid, label } from '../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../core/color.js';
import { optionsOf, rejectUnknownOptions, unknownProperty } from '../core/options.js';
import { setUserData, userDataOf, type UserData } from '../core/user-data.js';
import { nextVersion } from '../core/version.js';
import { checkTexture } from './image-checks.js';
import { lastEdit } from './last-edit.js';
import { frozenTransforms, MAP_NAMES, type MapName, type MapTransforms } from './map-transforms.js';
import type { Texture } from './texture.js';

/** @category Materials */
export type Blend = 'auto' | 'opaque' | 'alpha' | 'additive' | 'multiply';

/** @category Materials */
export interface MaterialOptions {
  name?: string;
  /** Default white. */
  color?: ColorInput;
  /** sRGB colour and alpha, which multiply `color` and `opacity`. */
  map?: Texture | null;
  /** By slot, such as `{ map: { scale: [8, 8] } }`. Materials that differ only in these numbers still batch. */
  mapTransforms?: MapTransforms;
  /** From 0 to 1. Default 1. */
  opacity?: number;
  /** `'auto'`, the default, is `'alpha'` when `opacity` is below 1, and otherwise `'opaque'`. */
  blend?: Blend;
  /** The alpha test: fragments with less alpha than this are discarded. Default 0, which discards nothing. */
  alphaCutoff?: number;
  /** Default `false`. */
  doubleSided?: boolean;
  /** Default `true`. */
  depthTest?: boolean;
  /** By default, only what is not blended writes depth. */
  depthWrite?: boolean;
  /** `false` leaves it out of the scene's fog, as suits a planet or a marker. Default `true`. */
  fog?: boolean;
  /** The side of a point in device pixels, for geometry of mode `'points'`. Default 1. */
  pointSize?: number;
  /** GLSL that defines `void surface(inout Surface s)`. */
  surface?: string | null;
  /** GLSL that defines `void vertex(inout Vertex v)`, in object space. */
  vertex?: string | null;
  /** Any live object. Each uniform that the GLSL declares is fed from the property of its name, every frame. */
  uniforms?: object;
  /** How far `vertex` may move a point, in object space, so that the mesh is not culled early. Default 0. */
  boundsPadding?: number;
  /** For the program's own data. */
  userData?: UserData;
}

const NO_TRANSFORMS: MapTransforms = /* @__PURE__ */ Object.freeze({});
/** The extra texels of a material with transforms or a class's own numbers: see render/gpu-scene/material-table.ts. */
export const EXTRA_TEXELS = 24;
const BLENDS = ['auto', 'opaque', 'alpha', 'additive', 'multiply'] as const;

/**
 * What {@link UnlitMaterial} and {@link StandardMaterial} share. Every one of the {@link MaterialOptions} is
 * also a writable property.
 * @category Materials
 */
export abstract class Material {
  /** @internal */
  static readonly _kind: string = 'Material';
  name: string;
  /** @internal Rises when a numeric parameter changes. Those live in the material table, and never break a batch. */
  _version = 0;
  /** @internal Rises when a shader, a texture or pipeline state changes. */
  _stateVersion = 0;
  /** @internal `blend`, with `'auto'` resolved. */
  _blend: Exclude<Blend, 'auto'> = 'opaque';
  /** @internal Whether it is opaque and tests and writes depth, so that its meshes can be drawn in any order. */
  _isSolid = true;
  /** @internal Whether it casts a faint shadow if it blends. */
  _castsWhenBlended = true;
  /** @internal Whether it shows only the shadows that fall on it. */
  _catchesShadows = false;
  /** @internal A subclass sets it, and then calls {@link _decideBlend}. */
  _hasTransmission = false;
  /** @internal Whether it is glass, which is drawn among what blends, whatever its opacity. */
  _transmits = false;
  /** @internal Whether it blends only because it is glass. */
  _ignoresAlpha = false;
  /** @internal */
  readonly _maps: Partial<Record<MapName, Texture | null>> = {};
  /** @internal Textures that a feature's own GLSL reads, by sampler. */
  _samplers?: Readonly<Record<string, Texture>>;

  #color = WHITE;
  #mapTransforms = NO_TRANSFORMS;
  #opacity = 1;
  #blend: Blend = 'auto';
  #alphaCutoff = 0;
  #doubleSided = false;
  #depthTest = true;
  #depthWrite: boolean | undefined;
  #fog = true;
  #pointSize = 1;
  #surface: string | null = null;
  #vertex: string | null = null;
  #uniforms: object;
  #boundsPadding = 0;

  constructor(options: MaterialOptions = {}) {
    const {
      name = '',
      color = WHITE,
      map = null,
      mapTransforms,
      opacity = 1,
      blend = 'auto',
      alphaCutoff = 0,
      doubleSided = false,
      depthTest = true,
      depthWrite,
      fog = true,
      pointSize = 1,
      surface = null,
      vertex = null,
      uniforms = {},
      boundsPadding = 0,
      userData,
      ...rest
    } = optionsOf(new.target._kind, options);
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.color = color;
    this.map = map;
    if (mapTransforms) this.mapTransforms = mapTransforms;
    this.opacity = opacity;
    this.blend = blend;
    this.alphaCutoff = alphaCutoff;
    this.doubleSided = doubleSided;
    this.depthTest = depthTest;
    this.depthWrite = depthWrite;
    this.fog = fog;
    this.pointSize = pointSize;
    this.#surface = this.#checkSource('surface', surface);
    this.#vertex = this.#checkSource('vertex', vertex);
    this.#uniforms = uniforms;
    this.#boundsPadding = checkNumber(this, 'boundsPadding', boundsPadding, 0);
    if (userData !== undefined) this.userData = userData;
  }

  /** For the program's own data. A glTF file's `extras` arrive here. */
  get userData(): UserData {
    return userDataOf(this);
  }
  set userData(userData: UserData) {
    setUserData(this, userData);
  }

  get color(): Color {
    return this.#color;
  }
  set color(color: ColorInput) {
    this.#color = toColor(this, 'color', color);
    this._version = nextVersion();
  }

  get map(): Texture | null {
    return this._maps.map ?? null;
  }
  set map(texture: Texture | null) {
    this._setMap('map', texture);
  }

  get mapTransforms(): MapTransforms {
    return this.#mapTransforms;
  }
  set mapTransforms(mapTransforms: MapTransforms) {
    const had = this._hasTransforms;
    const copy = frozenTransforms(this, mapTransforms);
    this.#mapTransforms = Object.keys(copy).length > 0 ? copy : NO_TRANSFORMS;
    if (had !== this._hasTransforms) this._stateVersion = nextVersion();
    this._version = nextVersion();
  }

  /** @internal */
  get _hasTransforms(): boolean {
    return this.#mapTransforms !== NO_TRANSFORMS || !!this._maps.lightMap;
  }

  get opacity(): number {
    return this.#opacity;
  }
  set opacity(opacity: number) {
    this.#opacity = checkNumber(this, 'opacity', opacity, 0, 1);
    this._version = nextVersion();
    this._decideBlend();
  }

  get blend(): Blend {
    return this.#blend;
  }
  set blend(blend: Blend) {
    this.#blend = checkChoice(this, 'blend', blend, BLENDS);
    this._decideBlend();
  }

  get alphaCutoff(): number {
    return this.#alphaCutoff;
  }
  set alphaCutoff(alphaCutoff: number) {
    checkNumber(this, 'alphaCutoff', alphaCutoff, 0);
    if ((alphaCutoff === 0) !== (this.#alphaCutoff === 0)) this._stateVersion = nextVersion();
    this.#alphaCutoff = alphaCutoff;
    this._version = nextVersion();
  }

  get doubleSided(): boolean {
    return this.#doubleSided;
  }
  set doubleSided(doubleSided: boolean) {
    this.#doubleSided = doubleSided;
    this._stateVersion = nextVersion();
  }

  get depthTest(): boolean {
    return this.#depthTest;
  }
  set depthTest(depthTest: boolean) {
    this.#depthTest = depthTest;
    this._decideBlend();
    this._stateVersion = nextVersion();
  }

  get depthWrite(): boolean {
    return this.#depthWrite ?? this._blend === 'opaque';
  }
  set depthWrite(depthWrite: boolean | undefined) {
    this.#depthWrite = depthWrite;
    this._decideBlend();
    this._stateVersion = nextVersion();
  }

  get fog(): boolean {
    return this.#fog;
  }
  set fog(fog: boolean) {
    this.#fog = fog;
    this._version = nextVersion();
  }

  get pointSize(): number {
    return this.#pointSize;
  }
  set pointSize(pointSize: number) {
    this.#pointSize = checkPositive(this, 'pointSize', pointSize);
    this._version = nextVersion();
  }

  get surface(): string | null {
    return this.#surface;
  }
  set surface(surface: string | null) {
    this.#surface = this.#checkSource('surface', surface);
    lastEdit.code = this._stateVersion = nextVersion();
  }

  get vertex(): string | null {
    return this.#vertex;
  }
  set vertex(vertex: string | null) {
    this.#vertex = this.#checkSource('vertex', vertex);
    lastEdit.code = this._stateVersion = nextVersion();
  }

  /** The live object that feeds the uniforms of `surface` and `vertex`. */
  get uniforms(): Record<string, unknown> {
    return this.#uniforms as Record<string, unknown>;
  }
  set uniforms(uniforms: object) {
    this.#uniforms = uniforms;
  }

  get boundsPadding(): number {
    return this.#boundsPadding;
  }
  set boundsPadding(boundsPadding: number) {
    this.#boundsPadding = checkNumber(this, 'boundsPadding', boundsPadding, 0);
    lastEdit.bounds = nextVersion();
  }

  /** @internal */
  set transparent(_: never) {
    throw unknownProperty(this, 'transparent');
  }

  /** @internal */
  set side(_: never) {
    throw unknownProperty(this, 'side');
  }

  /** @internal */
  set metalness(_: never) {
    throw unknownProperty(this, 'metalness');
  }

  /** @internal */
  set alphaTest(_: never) {
    throw unknownProperty(this, 'alphaTest');
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }

  /** @internal The object that feeds a uniform, if that is not always `uniforms`. */
  _sourceOf?(uniform: string): object;

  /** @internal The `#define`s that a subclass adds to its shader. */
  _defines(): string[] {
    return [];
  }

  /** @internal The filled slots that its shader reads, most important first. */
  _mapsInUse(): MapName[] {
    return MAP_NAMES.filter((name) => this._maps[name]);
  }

  /** @internal Whether its colour decides how much light it lets through. */
  get _filtersLight(): boolean {
    return this._transmits || this._blend === 'multiply';
  }

  /** @internal Whether no fragment of it can hide what is behind. */
  get _isAlwaysClear(): boolean {
    return false;
  }

  /** @internal How many texels it needs beside its row of the material table. That follows from its `_defines`. */
  get _extraTexels(): number {
    return this._hasTransforms ? EXTRA_TEXELS : 0;
  }

  /** @internal Writes a subclass's numbers into the row at `at`. render/gpu-scene/material-table.ts has the layout. */
  _writeRow?(floats: Float32Array, at: number): void;

  /** @internal Writes a subclass's texels of extras. */
  _writeExtras?(write: (texel: number, values: ArrayLike<number>) => void): void;

  /** @internal */
  _setMap(name: MapName, texture: Texture | null): void {
    this._maps[name] = checkTexture(this, name, texture);
    this._stateVersion = nextVersion();
  }

  /** @internal */
  _decideBlend(): void {
    const byOpacity = this.#opacity < 1 ? 'alpha' : 'opaque';
    const own = this.#blend === 'auto' ? byOpacity : this.#blend;
    const transmits = this._hasTransmission && (own === 'opaque' || own === 'alpha');
    const ignoresAlpha = transmits && own === 'opaque';
    const blend = transmits ? 'alpha' : own;
    if (blend !== this._blend || ignoresAlpha !== this._ignoresAlpha) this._stateVersion = nextVersion();
    this._transmits = transmits;
    this._ignoresAlpha = ignoresAlpha;
    this._blend = blend;
    this._isSolid = blend === 'opaque' && this.#depthTest && this.depthWrite;
  }

  #checkSource(property: string, source: string | null): string | null {
    if (source == null || typeof source === 'string') return source || null;
    throw invalid(this, property, 'GLSL in a string', source);
  }
}
