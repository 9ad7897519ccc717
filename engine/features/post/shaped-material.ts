import { transformRows, type MapName } from '../../resources/map-transforms.js';
import { Material } from '../../resources/material.js';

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
    if (shape.vertex || look.vertex) {
      this.vertex = `${renamed('vertex', 'Shape', shape.vertex)}${renamed('vertex', 'Look', look.vertex)}
void vertex(inout Vertex v) { scShape(v); scLook(v); }`;
    }
    const cutoff = cutoffOf(shape);
    this.#cutOut = {
      scShapeMap: shape.map,
      scShapeAlpha: [shape.opacity, cutoff],
      scShapeUv: transformRows(shape.mapTransforms.map),
    };
    this.surface = look.surface;
    if (cutoff === 0 && !mayDiscard(shape)) return;
    const mapAlpha = shape.map ? 'texture(scShapeMap, vec4(s.uv, 1, 0) * scShapeUv).a' : '1.0';
    this.surface = `${renamed('surface', 'Shape', shape._samplers ? null : shape.surface)}${renamed('surface', 'Look', look.surface)}
${shape.map ? 'uniform sampler2D scShapeMap; uniform mat2x4 scShapeUv;' : ''}
uniform vec2 scShapeAlpha;
void surface(inout Surface s) {
  Surface shape = s;
  shape.alpha = scShapeAlpha.x * ${mapAlpha};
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
    return (uniform in this.#shape.uniforms ? this.#shape : this.#look).uniforms;
  }

  override _defines(): string[] {
    return this.#look._defines();
  }

  override _mapsInUse(): MapName[] {
    return this.#look._mapsInUse();
  }

  override get _hasExtras(): boolean {
    return this.#look._hasExtras;
  }

  override _writeRow(floats: Float32Array, at: number): void {
    this.#look._writeRow?.(floats, at);
  }

  override _writeExtras(floats: Float32Array, at: number): void {
    this.#look._writeExtras?.(floats, at);
  }
}

function versionOf(...materials: Material[]): string {
  return materials.map(({ _version, _stateVersion }) => [_version, _stateVersion]).join();
}

/** The outline of a map that blends is taken at half its opacity. */
function cutoffOf({ alphaCutoff, map, opacity, _blend: blend }: Material): number {
  return alphaCutoff || (map && blend !== 'opaque' ? opacity / 2 : 0);
}

/** An included file may discard too. */
function mayDiscard({ surface }: Material): boolean {
  return /discard|#\s*include/.test(surface ?? '');
}

/** Defines the user's function, or an empty one, as `scShape` or `scLook`. */
function renamed(entry: 'vertex' | 'surface', name: string, source: string | null): string {
  const empty = `void ${entry}(inout ${entry === 'vertex' ? 'Vertex' : 'Surface'} unused) {}`;
  return `#define ${entry} sc${name}\n${source ?? empty}\n#undef ${entry}\n`;
}
