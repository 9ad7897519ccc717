import { nextVersion } from '../../core/version.js';
import { lastEdit } from '../../resources/last-edit.js';
import type { Material } from '../../resources/material.js';
import type { Registry } from '../../scene/registry.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import type { ShaderLibrary } from '../../shader/shader-library.js';
import { includesVersion, type ProgramVariants, type Shader, type ShaderHost } from '../../shader/shader.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import { EXTRA_TEXELS, MaterialTable, texelsOf } from '../gpu-scene/material-table.js';
import { DrawGroups, type DrawGroup } from './draw-group.js';
import type { MeshShaders, MeshSource } from './mesh-shaders.js';
import { samplerInput, type TextureInput } from './texture-inputs.js';

/** The materials of one scene as one engine draws them: their rows of the material table, and their draw groups. */
export class SceneMaterials {
  readonly table: MaterialTable;
  readonly groups: DrawGroups;
  readonly shaders: MeshShaders;
  readonly library: ShaderLibrary;
  /** By material id. */
  readonly bindings: (MaterialBinding | undefined)[] = [];
  /** The ids of the materials that have `vertex` or `surface` code, and the version at which they were listed. */
  #withCode: number[] = [];
  #listedAt = 0;

  constructor({ device, library }: ShaderHost, shaders: MeshShaders) {
    this.table = new MaterialTable(device);
    this.groups = new DrawGroups(shaders);
    this.shaders = shaders;
    this.library = library;
  }

  bindingOf(id: number, material: Material): MaterialBinding {
    const binding = this.bindings[id];
    if (binding?.material === material) return binding;
    binding?.release();
    // Writing far past its end would make an array sparse, and slow.
    while (this.bindings.length < id) this.bindings.push(undefined);
    return (this.bindings[id] = new MaterialBinding(this, id, material));
  }

  /** Calls the materials' uniform functions. One of them may add a material to the scene, so it loops until none is new. */
  evaluateUniforms(registry: Registry<Material>, inputs: UserInputs): void {
    const version = (): number => Math.max(registry.version, lastEdit.code);
    do {
      if (this.#listedAt !== version()) {
        this.#withCode = [];
        registry.items.forEach(
          (material, id) => (material?.vertex || material?.surface) && this.#withCode.push(id),
        );
        this.#listedAt = version();
      }
      for (const id of this.#withCode) {
        const material = registry.items[id];
        if (material) this.bindingOf(id, material).evaluateUniforms(inputs);
      }
    } while (this.#listedAt !== version());
  }

  /**
   * Drops the bindings of materials that are not in `materials`, which is indexed by id. Returns the groups
   * still in use.
   */
  keepOnly(materials: readonly (Material | null)[]): Set<DrawGroup> {
    const used = new Set<DrawGroup>();
    this.bindings.forEach((binding, id) => {
      if (binding?.material === materials[id]) {
        if (binding?.lastGroup) used.add(binding.lastGroup);
      } else {
        binding?.release();
        this.bindings[id] = undefined;
      }
    });
    this.groups.keepOnly(used);
    return used;
  }

  destroy(): void {
    this.table.destroy();
  }
}

/** Keeps one material of one scene in step with its row of the material table and with its draw group. */
export class MaterialBinding {
  readonly material: Material;
  /** `null` while a fault keeps the material from being drawn. */
  group: DrawGroup | null = null;
  /** The group that it has when there is no fault. */
  lastGroup: DrawGroup | null = null;
  /** Rises whenever the depth that its meshes write may have changed. */
  depthVersion = 0;

  readonly #scene: SceneMaterials;
  readonly #id: number;
  /** By the name of the uniform. */
  #samplers: Record<string, TextureInput> = {};
  #shader!: Shader<MeshSource>;
  #variants: ProgramVariants<MeshSource> | null = null;
  /** The last versions seen: of the material's parameters and state, of included files, and of the plan's inputs. */
  #version = -1;
  #stateVersion = -1;
  #includesVersion = -1;
  #inputsVersion = -1;
  /** Whether it must be refreshed in every plan, because it has uniforms, reads the time or has an error. */
  #isDynamic = true;
  #uniformAddress = 0;
  #uniformTexels = 0;
  #extraTexels = 0;

  constructor(scene: SceneMaterials, id: number, material: Material) {
    this.material = material;
    this.#scene = scene;
    this.#id = id;
  }

  evaluateUniforms(inputs: UserInputs): void {
    this.#readState();
    for (const { name } of this.#shader.newest()?.source.uniforms ?? [])
      inputs.evaluate(this.material.uniforms, name);
  }

  /** Catches up with the material and its uniforms. The table must then be uploaded. */
  refresh(inputs: UserInputs): void {
    const { material } = this;
    const includes = includesVersion(this.#scene.library);
    const isFed =
      this.#inputsVersion === inputs.version || (!this.#isDynamic && this.#includesVersion === includes);
    if (isFed && this.#version === material._version && this.#stateVersion === material._stateVersion) return;
    this.#inputsVersion = inputs.version;
    this.#includesVersion = includes;
    const before = this.group;
    this.group = null;
    this.#isDynamic = true;
    this.#readState();
    // Many materials may share a shader, and its fault is reported once for them all.
    let culprit: object = this.#shader;
    try {
      const variants = this.#shader.linked(material);
      culprit = material;
      if (variants !== this.#variants) this.#layOut(variants);
      const rowChanged = this.#writeRow();
      const uniformsChanged = this.#feedUniforms(variants.source.uniforms, inputs);
      this.group = this.lastGroup ??= this.#scene.groups.groupOf(
        material,
        variants,
        Object.values(this.#samplers),
      );
      const { uniforms, readsTime } = variants.source;
      this.#isDynamic = uniforms.length > 0 || readsTime;
      if (this.group.shapesDepth && (rowChanged || uniformsChanged || readsTime))
        this.depthVersion = nextVersion();
      if (!before) inputs.problems.mended(material);
    } catch (error) {
      inputs.problems.report(culprit, error);
    }
    if (this.group !== before) this.depthVersion = nextVersion();
  }

  release(): void {
    if (this.#uniformTexels > 0) {
      this.#scene.table.uniformRanges.free(this.#uniformAddress - this.#extraTexels, this.#uniformTexels);
    }
    this.#uniformTexels = 0;
  }

  #readState(): void {
    if (this.#stateVersion === this.material._stateVersion) return;
    this.#stateVersion = this.material._stateVersion;
    this.#shader = this.#scene.shaders.shaderOf(this.material);
    this.#version = -1;
    this.lastGroup = null;
  }

  #layOut(variants: ProgramVariants<MeshSource>): void {
    this.release();
    this.#variants = variants;
    this.#extraTexels = this.material._hasExtras ? EXTRA_TEXELS : 0;
    this.#uniformTexels = variants.source.uniforms.reduce(
      (sum, uniform) => sum + texelsOf(uniform),
      this.#extraTexels,
    );
    const start = this.#uniformTexels && this.#scene.table.allocateUniforms(this.#uniformTexels);
    this.#uniformAddress = start + this.#extraTexels;
    this.#samplers = {};
    this.#version = -1;
    this.lastGroup = null;
  }

  /** Returns whether the material had changed. */
  #writeRow(): boolean {
    const { material } = this;
    if (this.#version === material._version) return false;
    if (this.#extraTexels > 0) this.#scene.table.writeExtras(material, this.#uniformAddress);
    this.#scene.table.writeRow(this.#id, material, this.#uniformAddress);
    this.#version = material._version;
    return true;
  }

  /** Returns whether any value has changed. */
  #feedUniforms(uniforms: readonly UniformDeclaration[], inputs: UserInputs): boolean {
    const { material } = this;
    let address = this.#uniformAddress;
    let changed = false;
    for (const uniform of uniforms) {
      const source = material._sourceOf?.(uniform.name) ?? material.uniforms;
      if (uniform.scalar) {
        const numbers = inputs.numbers(material, source, uniform);
        if (numbers && this.#scene.table.writeUniform(address, uniform, numbers)) changed = true;
        address += texelsOf(uniform);
        continue;
      }
      const value = inputs.value(material, source, uniform);
      if (value === undefined) continue;
      const input = samplerInput(material, uniform, value);
      if (this.#samplers[uniform.name]?.texture === input.texture) continue;
      this.#samplers[uniform.name] = input;
      this.lastGroup = null;
    }
    return changed;
  }
}
