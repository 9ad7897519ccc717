import type { Material } from '../../resources/material.js';
import { Texture } from '../../resources/texture.js';
import { hasExtras } from '../programs/material-features.js';
import { checkSamplerValue } from '../programs/samplers.js';
import type { Revision, Shader } from '../../shader/shader.js';
import type { Renderer } from '../view/renderer.js';
import { EXTRA_TEXELS, texelsOf } from '../gpu-scene/material-table.js';
import type { SceneTables } from '../gpu-scene/scene-tables.js';
import { mapInputsOf, type DrawGroup, type TextureInput } from './draw-group.js';

const NO_TEXTURES: readonly Texture[] = [];

/** Keeps one material of one scene in step with its row of the material table and with its draw group. */
export class MaterialBinding {
  readonly material: Material;
  /** `null` while a fault keeps the material from being drawn. */
  group: DrawGroup | null = null;
  /** The group that it has when there is no fault. */
  lastGroup: DrawGroup | null = null;
  /** Whether the order of a mesh's own triangles can change the picture. */
  faceOrderMatters = false;
  /** Rises whenever the shadows of its meshes may have changed. */
  casterVersion = 0;

  readonly #renderer: Renderer;
  readonly #tables: SceneTables;
  readonly #id: number;
  readonly #samplers: TextureInput[] = [];
  #preparedSamplers: readonly Texture[] = NO_TEXTURES;
  #shader: Shader | null = null;
  #revision: Revision | null = null;
  #version = -1;
  #stateVersion = -1;
  #fedInCall = -1;
  /** For a material that has nothing to be fed: the version of the included files that it has caught up with. */
  #restsAt = -1;
  #numbersChanged = false;
  #uniformAddress = 0;
  #uniformTexels = 0;
  #extraTexels = 0;

  constructor(renderer: Renderer, tables: SceneTables, id: number, material: Material) {
    this.material = material;
    this.#renderer = renderer;
    this.#tables = tables;
    this.#id = id;
  }

  /** Catches up with the material. It may run users' uniform functions. */
  refresh(): void {
    const { material } = this;
    const { services } = this.#renderer;
    // The engine's own nested views draw the same frame, so they need not look again.
    const isFed = this.#fedInCall === services.renderCall || this.#restsAt === services.library._version;
    if (isFed && this.#isCurrent()) return;
    this.#fedInCall = services.renderCall;
    const before = this.group;
    this.group = null;
    try {
      this.group = this.#bind();
      if (!before && this.group) services.problems.mended(material);
    } catch (error) {
      services.problems.report(material, error);
    }
    const isRestless =
      this.group?.shapesDepth && (this.#numbersChanged || this.group.revision.recipe.readsTime);
    if (isRestless || this.group !== before) this.casterVersion++;
    // Only now, since `prepare` may have been the one to meet a change.
    this.#numbersChanged = false;
    const isLive = !this.group || this.#revision!.uniforms.length > 0 || this.#revision!.recipe.readsTime;
    this.#restsAt = isLive ? -1 : services.library._version;
  }

  /** The group for a shadow map; `null` if it casts nothing, as what only adds light does not. */
  get casterGroup(): DrawGroup | null {
    const { _blend: blend, _castsWhenBlended: castsWhenBlended } = this.material;
    if (!this.group || blend === 'additive' || (blend !== 'opaque' && !castsWhenBlended)) return null;
    return this.group.shapesDepth ? this.group : this.#tables.groups.plainCasters;
  }

  /** Uploads all that can be without running users' code. @throws ShaderError if its code does not compile. */
  prepare(): void {
    const { material } = this;
    const { textures, services } = this.#renderer;
    this.#restsAt = -1;
    const revision = this.#catchUp();
    if (!revision) throw this.#shader!.error;
    for (const { texture, usage } of mapInputsOf(material)) textures.get(texture, usage);
    this.#preparedSamplers = NO_TEXTURES;
    for (const { name } of revision.uniforms) {
      const value = services.uniforms.peek(material.uniforms, name);
      if (!(value instanceof Texture)) continue;
      textures.get(value, 'data');
      this.#preparedSamplers = [...this.#preparedSamplers, value];
    }
  }

  keepSamplers(): void {
    const { textures } = this.#renderer;
    for (let i = 0; i < this.#preparedSamplers.length; i++) textures.keep(this.#preparedSamplers[i]);
    for (let i = 0; i < this.#samplers.length; i++) textures.keep(this.#samplers[i].texture);
  }

  release(): void {
    if (this.#uniformTexels > 0) {
      this.#tables.materials.uniformRanges.free(
        this.#uniformAddress - this.#extraTexels,
        this.#uniformTexels,
      );
    }
    this.#uniformTexels = 0;
  }

  #isCurrent(): boolean {
    return this.#version === this.material._version && this.#stateVersion === this.material._stateVersion;
  }

  #bind(): DrawGroup | null {
    const revision = this.#catchUp();
    if (!revision) {
      // Many materials may share the shader, and its fault is reported once for them all.
      this.#renderer.services.problems.report(this.#shader!, this.#shader!.error);
      return null;
    }
    this.#feedUniforms(revision);
    this.#preparedSamplers = NO_TEXTURES;
    return (this.lastGroup ??= this.#tables.groups.groupOf(this.material, revision, this.#samplers));
  }

  #catchUp(): Revision | null {
    const { material } = this;
    if (this.#stateVersion !== material._stateVersion) this.#readState();
    const revision = this.#shader!.revision(material);
    if (!revision) return null;
    if (revision !== this.#revision) this.#layOut(revision);
    if (this.#version !== material._version) {
      if (this.#extraTexels > 0) this.#tables.materials.writeExtras(material, this.#uniformAddress);
      this.#tables.materials.writeRow(this.#id, material, this.#uniformAddress);
      this.#version = material._version;
      this.#numbersChanged = true;
    }
    return revision;
  }

  #readState(): void {
    const { _blend: blend, depthTest, depthWrite, _stateVersion } = this.material;
    this.#shader = this.#renderer.meshShaders.shaderOf(this.material);
    this.#stateVersion = _stateVersion;
    this.#version = -1;
    this.lastGroup = null;
    // Sums and products come out the same in any order.
    if (blend === 'opaque') this.faceOrderMatters = !(depthTest && depthWrite);
    else this.faceOrderMatters = blend === 'alpha' || (depthTest && depthWrite);
  }

  #layOut(revision: Revision): void {
    this.release();
    this.#revision = revision;
    this.#extraTexels = hasExtras(this.material) ? EXTRA_TEXELS : 0;
    this.#uniformTexels = revision.uniforms.reduce(
      (sum, uniform) => sum + texelsOf(uniform),
      this.#extraTexels,
    );
    const start = this.#uniformTexels && this.#tables.materials.allocateUniforms(this.#uniformTexels);
    this.#uniformAddress = start + this.#extraTexels;
    this.#samplers.length = 0;
    this.#version = -1;
    this.lastGroup = null;
  }

  #feedUniforms(revision: Revision): void {
    const { material } = this;
    const sources = this.#renderer.services.uniforms;
    let address = this.#uniformAddress;
    let samplerIndex = 0;
    for (const uniform of revision.uniforms) {
      if (uniform.scalar) {
        const numbers = sources.readNumbers(material, material.uniforms, uniform);
        if (this.#tables.materials.writeUniform(address, uniform, numbers)) this.#numbersChanged = true;
        address += texelsOf(uniform);
        continue;
      }
      const texture = checkSamplerValue(
        material,
        uniform,
        sources.read(material, material.uniforms, uniform),
      );
      if (this.#samplers[samplerIndex]?.texture !== texture) {
        this.#samplers[samplerIndex] = { sampler: uniform.name, texture, usage: 'data' };
        this.lastGroup = null;
      }
      samplerIndex++;
    }
  }
}
