/*
 * What mesh/vertex-stage.glsl reads for each material.
 *
 *   colour, opacity | emissive, alpha cutoff | metallic, roughness, specular, occlusion strength |
 *   normal scale, bump scale, point size, blend mode, fog flag and the address of its own uniforms |
 *   the layers of its maps, a byte each
 *
 * Before those uniforms, where a material needs them, lie the extras that mesh/extras.glsl reads, last first. It has as
 * many of these as it needs: two texels for its class, two for each map's transform, one for the layers of the later maps,
 * and those of features/lighting/material-extensions.ts.
 */
import { RangeAllocator } from '../../core/range-allocator.js';
import type { Device } from '../../gpu/device.js';
import { defaultUvSet, MAP_NAMES, transformRows } from '../../resources/map-transforms.js';
import type { Material } from '../../resources/material.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import { MirroredTable } from './table.js';

const TEXELS_PER_MATERIAL = 5;
/** The ints of a row that hold layers, and the extra texel that holds the rest. */
const LAYER_WORDS = 3;
const LAYERS_TEXEL = 40;
const IGNORES_FOG = 8;
const BLEND_CODES = { opaque: 0, alpha: 1, additive: 2, multiply: 3 } as const;

/** The texels that a uniform takes: one for each column of each element. */
export function texelsOf({ columns, arrayLength }: UniformDeclaration): number {
  return columns * (arrayLength ?? 1);
}

/**
 * The numeric parameters of a scene's materials. Shaders look them up here, so materials that differ only in
 * those share a draw.
 */
export class MaterialTable {
  readonly rows: MirroredTable;
  /** The uniforms that users' code declares. */
  readonly uniforms: MirroredTable;
  readonly uniformRanges = new RangeAllocator();

  constructor(device: Device) {
    this.rows = new MirroredTable(device);
    this.uniforms = new MirroredTable(device);
  }

  writeRow(id: number, material: Material, uniformAddress: number, layers: Int32Array): void {
    const start = TEXELS_PER_MATERIAL * id;
    this.rows.reserve(start + TEXELS_PER_MATERIAL);
    this.rows.touch(start, start + TEXELS_PER_MATERIAL);
    const { floats, ints } = this.rows;
    const at = 4 * start;
    floats.fill(0, at, at + 4 * TEXELS_PER_MATERIAL);
    floats.set(material.color, at);
    floats[at + 3] = material.opacity;
    floats[at + 7] = material.alphaCutoff;
    material._writeRow?.(floats, at);
    ints.set(layers.subarray(0, LAYER_WORDS), at + 16);
    floats[at + 14] = material.pointSize;
    ints[at + 15] = (uniformAddress << 4) | (material.fog ? 0 : IGNORES_FOG) | BLEND_CODES[material._blend];
  }

  writeExtras(material: Material, uniformAddress: number, count: number, layers: Int32Array): void {
    const { floats, ints } = this.uniforms;
    const write = (
      texel: number,
      values: ArrayLike<number>,
      words: Float32Array | Int32Array = floats,
    ): void => {
      if (texel < count) words.set(values, 4 * (uniformAddress - 1 - texel));
    };
    this.uniforms.touch(uniformAddress - count, uniformAddress);
    material._writeExtras?.(write);
    write(LAYERS_TEXEL, layers.subarray(LAYER_WORDS), ints);
    MAP_NAMES.forEach((name, slot) => {
      const rows = transformRows(material.mapTransforms[name] ?? { uvSet: defaultUvSet(name) });
      write(2 + 2 * slot, rows.slice(0, 4));
      write(3 + 2 * slot, rows.slice(4));
    });
  }

  /** Returns whether any value has changed. */
  writeUniform(address: number, uniform: UniformDeclaration, numbers: readonly number[]): boolean {
    const { ints, floats } = this.uniforms;
    const words = uniform.scalar === 'float' ? floats : ints;
    let changed = false;
    for (let i = 0; i < uniform.count; i++) {
      const at = 4 * (address + Math.floor(i / uniform.rows)) + (i % uniform.rows);
      const before = ints[at];
      words[at] = numbers[i];
      changed ||= ints[at] !== before;
    }
    if (changed) this.uniforms.touch(address, address + texelsOf(uniform));
    return changed;
  }

  allocateUniforms(texels: number): number {
    const address = this.uniformRanges.allocate(texels);
    this.uniforms.reserve(address + texels);
    this.uniforms.touch(address, address + texels);
    return address;
  }

  upload(): void {
    this.rows.upload();
    this.uniforms.upload();
  }

  destroy(): void {
    this.rows.destroy();
    this.uniforms.destroy();
  }
}
