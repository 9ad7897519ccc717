import { invalid } from '../../core/checks.js';
import { ShaderError } from '../../core/errors.js';
import { nextVersion } from '../../core/version.js';
import { lastEdit } from '../../resources/last-edit.js';
import { transformRows } from '../../resources/map-transforms.js';
import type { Material } from '../../resources/material.js';
import type { Registry } from '../../scene/registry.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import type { ShaderLibrary } from '../../shader/shader-library.js';
import { includesVersion, type ProgramVariants, type Shader, type ShaderHost } from '../../shader/shader.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import { MaterialTable, texelsOf } from '../gpu-scene/material-table.js';
import { DrawGroups, type DrawGroup } from './draw-group.js';
import type { MeshShaders, MeshSource, Shaping } from './mesh-shaders.js';
import {
  keepsStraightAlpha,
  mapInputsOf,
  samplerInput,
  type TextureInput,
  type TextureLayers,
  type TexturePage,
} from './texture-inputs.js';

interface MaterialHost extends ShaderHost {
  readonly meshShaders: MeshShaders;
  /** It is read only for a material that has a map. */
  readonly textures: { readonly layers: TextureLayers };
}

/** The materials of one scene as one engine draws them: their rows of the material table, and their draw groups. */
export class SceneMaterials {
  readonly table: MaterialTable;
  readonly groups: DrawGroups;
  readonly shaders: MeshShaders;
  readonly library: ShaderLibrary;
  readonly host: MaterialHost;
  /** By material id. */
  readonly bindings: (MaterialBinding | undefined)[] = [];
  /** The ids of the materials that have `vertex` or `surface` code, and the version at which they were listed. */
  #withCode: number[] = [];
  #listedAt = 0;

  constructor(host: MaterialHost) {
    const { device, library, meshShaders: shaders } = host;
    this.host = host;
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
  /** The layers of its maps, as its row has them, and the version at which they were looked up. That is 0 without maps. */
  readonly #layers = new Int32Array(5);
  #layersVersion = 0;
  #hasStraightMap = false;
  #uniformAddress = 0;
  /** What decides which of its fragments write depth. */
  #coverage: unknown[] = [];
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
    if (this.#layersVersion > 0 && this.#layersVersion !== this.#scene.host.textures.layers.version) {
      this.lastGroup = null;
      this.#version = -1;
      // A compressed map has a shader of its own, and a texture's source can be replaced.
      if (this.#hasStraightMap !== keepsStraightAlpha(material)) this.#stateVersion = -1;
    }
    const isFed =
      this.#inputsVersion === inputs.version || (!this.#isDynamic && this.#includesVersion === includes);
    if (isFed && this.#version === material._version && this.#stateVersion === material._stateVersion) return;
    this.#inputsVersion = inputs.version;
    this.#includesVersion = includes;
    const before = this.group;
    this.group = null;
    this.#isDynamic = true;
    this.#readState();
    if (!this.#scene.shaders.programs.mayWait && !this.#shader.isReady) {
      // Its meshes look as they did, or are not drawn, until the compiler is done.
      this.group = before;
      return;
    }
    // Many materials may share a shader, and its fault is reported once for them all.
    let culprit: object = this.#shader;
    try {
      const newest = this.#shader.linked(material);
      culprit = material;
      const variants = material.vertex || material.surface ? this.#suitableVariants(inputs) : newest;
      if (variants !== this.#variants) this.#layOut(variants);
      const { uniforms, shaping, readsSceneDepth, readsSceneColor } = variants.source;
      this.#checkBlend(variants.source);
      const uniformsChanged = this.#feedUniforms(variants.source, inputs);
      this.group = this.lastGroup ??= this.#findGroup(variants);
      const rowChanged = this.#writeRow(shaping);
      // A surface's colour decides how much light glass or a multiplying material lets through.
      const readsTime = material._filtersLight ? variants.source.readsTime : shaping.readsTime;
      this.#isDynamic = uniforms.length > 0 || readsTime || variants !== newest;
      const hasDepth = this.group.shapesDepth && !readsSceneDepth && !readsSceneColor;
      if (hasDepth && (rowChanged || uniformsChanged || readsTime)) this.depthVersion = nextVersion();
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
    this.#hasStraightMap = keepsStraightAlpha(this.material);
    this.#version = -1;
    this.lastGroup = null;
  }

  /** The newest programs, or the last good ones if a reload asks for what the material does not have. */
  #suitableVariants(inputs: UserInputs): ProgramVariants<MeshSource> {
    const { material } = this;
    const check = (source: MeshSource): void => {
      this.#checkBlend(source);
      for (const uniform of source.uniforms) {
        const values = this.#valuesFor(uniform);
        if (uniform.scalar) inputs.numbers(material, values, uniform);
        else samplerInput(material, uniform, inputs.value(material, values, uniform));
      }
    };
    return inputs.programs(this.#shader, material, { key: material, check });
  }

  #checkBlend({ sceneReadAt }: MeshSource): void {
    const { material } = this;
    if (!sceneReadAt || material._blend !== 'opaque') return;
    const wanted = "'alpha' or another that blends, for sceneDepth and sceneColor";
    const { code, message } = invalid(material, 'blend', wanted, material.blend);
    throw new ShaderError(code, message, sceneReadAt);
  }

  #valuesFor({ name }: UniformDeclaration): object | null {
    return this.material._sourceOf?.(name) ?? this.material.uniforms;
  }

  #layOut(variants: ProgramVariants<MeshSource>): void {
    this.release();
    this.#variants = variants;
    this.#extraTexels = this.material._extraTexels;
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

  #findGroup(variants: ProgramVariants<MeshSource>): DrawGroup {
    const { host, groups } = this.#scene;
    const inputs: TextureInput[] = [];
    const pages: Record<string, TexturePage> = {};
    const wordsBefore = `${this.#layers}`;
    this.#layers.fill(0);
    this.#layersVersion = 0;
    for (const input of [...mapInputsOf(this.material), ...Object.values(this.#samplers)]) {
      const { slot, sampler } = input;
      const layer = slot === undefined ? null : host.textures.layers.layerOf(input);
      if (slot !== undefined) this.#layersVersion = host.textures.layers.version;
      if (!layer) {
        inputs.push(input);
        continue;
      }
      pages[sampler] = layer.page;
      // The softness map's slot is -1.
      const place = slot! + 1;
      this.#layers[place >> 2] |= layer.index << (8 * (place & 3));
    }
    if (`${this.#layers}` !== wordsBefore) this.#version = -1;
    return groups.groupOf(this.material, variants, inputs, pages);
  }

  /** Returns whether the material had changed in a way that can change its depth. */
  #writeRow({ readsSurface }: Shaping): boolean {
    const { material } = this;
    if (this.#version === material._version) return false;
    if (this.#extraTexels > 0)
      this.#scene.table.writeExtras(material, this.#uniformAddress, this.#extraTexels, this.#layers);
    this.#scene.table.writeRow(this.#id, material, this.#uniformAddress, this.#layers);
    this.#version = material._version;
    const { opacity, alphaCutoff, mapTransforms, _stateVersion: state } = material;
    const before = this.#coverage;
    const mayAllCount = readsSurface || material._filtersLight;
    if (!this.group!.shapesDepth) return false;
    this.#coverage = [
      opacity,
      alphaCutoff,
      state,
      this.#layers[0],
      mayAllCount && material._version,
      ...transformRows(mapTransforms.map),
    ];
    return this.#coverage.some((value, i) => value !== before[i]);
  }

  /** Returns whether any value has changed that can change its depth. */
  #feedUniforms({ uniforms, shaping }: MeshSource, inputs: UserInputs): boolean {
    const { material } = this;
    let address = this.#uniformAddress;
    let changed = false;
    for (const uniform of uniforms) {
      const source = this.#valuesFor(uniform);
      if (uniform.scalar) {
        const numbers = inputs.numbers(material, source, uniform);
        const isNew = numbers && this.#scene.table.writeUniform(address, uniform, numbers);
        if (isNew && (material._filtersLight || shaping.uniforms.includes(uniform.name))) changed = true;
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
