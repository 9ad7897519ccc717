import { transformRows, type MapName } from '../../resources/map-transforms.js';
import { Material } from '../../resources/material.js';

const OWN = 'scOwn_';

/**
 * The `look` of one material on the `shape` of another: its `vertex` function, its cut-out and its sides. Both materials'
 * functions are renamed, and called from new ones.
 */
export class ShapedMaterial extends Material {
  readonly #look: Material;
  readonly #shape: Material;
  readonly #cutOut: object;
  readonly #version: string;

  constructor(look: Material, shape: Material) {
    const { color, mapTransforms, opacity, blend, alphaCutoff, depthTest, depthWrite, fog, pointSize } = look;
    super({
      name: look.name,
      color,
      mapTransforms,
      opacity,
      blend,
      alphaCutoff,
      depthTest,
      depthWrite,
      fog,
      pointSize,
    });
    this.#look = look;
    this.#shape = shape;
    this.#version = versionOf(look, shape);
    Object.assign(this._maps, look._maps);
    this.doubleSided = look.doubleSided || shape.doubleSided;
    const [shapeVertex, shapeSurface] = withOwnNames(shape, look);
    if (shape.vertex || look.vertex) {
      // A function that both have moves a vertex once.
      const lookVertex = look.vertex === shape.vertex ? null : look.vertex;
      this.vertex = `${renamed('vertex', 'Shape', shapeVertex)}${renamed('vertex', 'Look', lookVertex)}
void vertex(inout Vertex v) { scShape(v); scLook(v); }`;
    }
    const cutoff = cutoffOf(shape);
    this.#cutOut = {
      scShapeMap: shape.map,
      scShapeAlpha: [shape.opacity / Math.max(look.opacity, 1e-6), cutoff],
      scShapeUv: transformRows(shape.mapTransforms.map),
    };
    this.surface = look.surface;
    if (cutoff === 0 && !mayDiscard(shape)) return;
    const mapAlpha = shape.map ? 'texture(scShapeMap, vec4(s.uv, 1, 0) * scShapeUv).a' : '1.0';
    this.surface = `${renamed('surface', 'Shape', shape._samplers ? null : shapeSurface)}${renamed('surface', 'Look', look.surface)}
${shape.map ? 'uniform sampler2D scShapeMap; uniform mat2x4 scShapeUv;' : ''}
uniform vec2 scShapeAlpha;
void surface(inout Surface s) {
  Surface shape = s;
  shape.alpha = scShapeAlpha.x * SC_AT_CENTROID(scColor.a) * ${mapAlpha};
  scShape(shape);
  scLook(s);
  if (shape.alpha < scShapeAlpha.y) discard;
}`;
  }

  /** Whether a mesh of this material has a shape that its geometry does not give. */
  static isNeededFor(shape: Material): boolean {
    return !!shape.vertex || shape.doubleSided || cutoffOf(shape) > 0 || mayDiscard(shape);
  }

  isMadeOf(look: Material, shape: Material): boolean {
    return look === this.#look && shape === this.#shape && versionOf(look, shape) === this.#version;
  }

  override _sourceOf(uniform: string): object {
    if (uniform in this.#cutOut) return this.#cutOut;
    const own = this.#shape.uniforms;
    if (uniform.startsWith(OWN))
      return Object.create(own, { [uniform]: { value: own[uniform.slice(OWN.length)] } });
    return uniform in this.#look.uniforms ? this.#look.uniforms : own;
  }

  override _defines(): string[] {
    return this.#look._defines();
  }

  override _mapsInUse(): MapName[] {
    return this.#look._mapsInUse();
  }

  override get _extraTexels(): number {
    return this.#look._extraTexels;
  }

  override _writeRow(floats: Float32Array, at: number): void {
    this.#look._writeRow?.(floats, at);
  }

  override _writeExtras(write: (texel: number, values: ArrayLike<number>) => void): void {
    this.#look._writeExtras?.(write);
  }
}

function versionOf(...materials: Material[]): string {
  return materials.map(({ _version, _stateVersion }) => [_version, _stateVersion]).join();
}

/** The outline of a map or function that blends is taken at half its opacity. */
function cutoffOf({ alphaCutoff, map, surface, opacity, _blend: blend }: Material): number {
  return alphaCutoff || ((map || /\.alpha\b/.test(surface ?? '')) && blend !== 'opaque' ? opacity / 2 : 0);
}

/** An included file may discard too. */
function mayDiscard({ surface }: Material): boolean {
  return /discard|#\s*include/.test(surface ?? '');
}

/** The `vertex` and `surface` of `shape`, with a prefix on each global name that `look` also uses for its own. */
function withOwnNames(shape: Material, look: Material): (string | null)[] {
  const taken = globalNamesOf(look);
  // A uniform that one of them leaves to `engine.uniforms` or to the other is meant to be shared.
  const isShared = (name: string): boolean =>
    new RegExp(`uniform[^;]*\\b${name}\\b`).test(`${shape.vertex};${shape.surface}`) &&
    !(name in shape.uniforms && name in look.uniforms);
  const clashing = globalNamesOf(shape).filter((name) => taken.includes(name) && !isShared(name));
  const rename = (word: string): string => (clashing.includes(word) ? OWN + word : word);
  return [shape.vertex, shape.surface].map((source) => source && source.replace(/(?<![\w./"])\w+/g, rename));
}

function globalNamesOf({ vertex, surface }: Material): string[] {
  let code = `${vertex ?? ''}\n${surface ?? ''}`.replace(/\/\/.*|\/\*[^]*?\*\/|#.*/g, '');
  for (const inner = /\{[^{}]*\}|\([^()]*\)/; inner.test(code);) code = code.replace(inner, ';');
  const names = [...code.matchAll(/[\w,]\s*\b([a-z_]\w*)\s*(?=[;=,[])/gi)].map(([, name]) => name);
  return names.filter((name) => !/^(vertex|surface|float|int|bool|[biu]?vec\d|mat\d.*)$/.test(name));
}

/** Defines the user's function, or an empty one, as `scShape` or `scLook`. */
function renamed(entry: 'vertex' | 'surface', name: string, source: string | null): string {
  const empty = `void ${entry}(inout ${entry === 'vertex' ? 'Vertex' : 'Surface'} unused) {}`;
  return `#define ${entry} sc${name}\n${source ?? empty}\n#undef ${entry}\n`;
}
