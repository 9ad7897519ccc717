import blendChunk from '../../../shaders/mesh/blend.glsl';
import colorStageChunk from '../../../shaders/mesh/color-stage.glsl';
import cutoutChunk from '../../../shaders/mesh/cutout.glsl';
import depthStageChunk from '../../../shaders/mesh/depth-stage.glsl';
import extrasChunk from '../../../shaders/mesh/extras.glsl';
import fragmentCommonChunk from '../../../shaders/mesh/fragment-common.glsl';
import instanceChunk from '../../../shaders/mesh/instance.glsl';
import roughnessChunk from '../../../shaders/mesh/roughness.glsl';
import surfaceChunk from '../../../shaders/mesh/surface.glsl';
import tangentFrameChunk from '../../../shaders/mesh/tangent-frame.glsl';
import userSurfaceChunk from '../../../shaders/mesh/user-surface.glsl';
import varyingsChunk from '../../../shaders/mesh/varyings.glsl';
import vertexStageChunk from '../../../shaders/mesh/vertex-stage.glsl';
import { ShaderError } from '../../core/errors.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { MAP_NAMES, type MapName } from '../../resources/map-transforms.js';
import type { Material } from '../../resources/material.js';
import { addChunks, assemble, declareUniform, generated } from '../../shader/chunks.js';
import { addUniform, fullType, type UniformDeclaration } from '../../shader/declarations.js';
import type { FindFile } from '../../shader/preprocess.js';
import { Shader, type ShaderHost, type ShaderSource, type Variant } from '../../shader/shader.js';
import { joinLines, type SourceLine } from '../../shader/source-line.js';
import { NO_CODE, readUserCode, type UserCode } from '../../shader/user-code.js';
import { texelsOf } from '../gpu-scene/material-table.js';
import { MeshPrograms } from './mesh-programs.js';
import { keepsStraightAlpha } from './texture-inputs.js';

addChunks({
  'mesh/blend.glsl': blendChunk,
  'mesh/color-stage.glsl': colorStageChunk,
  'mesh/cutout.glsl': cutoutChunk,
  'mesh/depth-stage.glsl': depthStageChunk,
  'mesh/extras.glsl': extrasChunk,
  'mesh/fragment-common.glsl': fragmentCommonChunk,
  'mesh/instance.glsl': instanceChunk,
  'mesh/roughness.glsl': roughnessChunk,
  'mesh/surface.glsl': surfaceChunk,
  'mesh/tangent-frame.glsl': tangentFrameChunk,
  'mesh/user-surface.glsl': userSurfaceChunk,
  'mesh/varyings.glsl': varyingsChunk,
  'mesh/vertex-stage.glsl': vertexStageChunk,
});

export const COLOR_VARIANT: Variant = { stage: 'mesh/color-stage.glsl', defines: [] };
export const DEPTH_VARIANT: Variant = { stage: 'mesh/depth-stage.glsl', defines: [] };

/** The purpose that meshes are drawn for: colour, depth, or another output that a feature needs. */
export interface MeshPass {
  readonly variant: Variant;
  /** Whether it writes depth alone, so that most materials can share one program. */
  readonly isDepthOnly?: boolean;
  /** Whether it leaves out the materials that would need a program of their own for their depth. */
  readonly skipsShapes?: boolean;
  /** Whether the plain depth shader may draw a material while its own program compiles. */
  readonly hasStandIn?: boolean;
  /** Whether it lights the meshes, and so may leave out optional code. */
  readonly shades?: boolean;
  /** Whether static meshes get a vertex stage of their own. */
  readonly hasStaticVariant?: boolean;
  /** Whether it may draw a material. `prepare` compiles no others for it. By default it may draw all. */
  draws?(material: Material): boolean;
  /** The fixed state to draw with, given the material's own. The default is the material's own. */
  state?(own: FixedState): FixedState;
}

/** Gives the materials' colours. */
export const COLOR_PASS: MeshPass = { variant: COLOR_VARIANT, shades: true, hasStaticVariant: true };

/** The texture units of a stage that the engine reserves for its tables and for lighting. An unlit fragment stage takes fewer. */
const ENGINE_UNITS = 8;
const UNLIT_ENGINE_UNITS = 4;

let addedUnits = 0;

/** For a feature whose chunk gives mesh shaders one more sampler. Call it with `addChunks`. */
export function reserveTextureUnit(): void {
  addedUnits++;
}

/** What of a material's code can change its depth or its shadow. */
export interface Shaping {
  /** Whether `surface` may set the alpha or discard, so that all that it reads counts. */
  readonly readsSurface: boolean;
  readonly readsTime: boolean;
  readonly uniforms: readonly string[];
}

/** It also finds a whole `Surface` being made, which could replace the one that the function is given. */
const SETS_COVERAGE = /\b(alpha|discard)\b|\bSurface\s*(\(|\w+\s*[;=[])/;

export interface MeshSource extends ShaderSource {
  /** Whether the code moves vertices or discards fragments, so that a depth pass needs it too. */
  readonly shapesDepth: boolean;
  /** Whether the code reads `frame`, so that it may give another result at any time. */
  readonly readsTime: boolean;
  readonly shaping: Shaping;
  readonly isLit: boolean;
  /** Whether `surface` calls `sceneDepth`, and whether it calls `sceneColor`. */
  readonly readsSceneDepth: boolean;
  readonly readsSceneColor: boolean;
  /** The first line that reads either. */
  readonly sceneReadAt: SourceLine | undefined;
  /** The texture units that the engine and the user's own samplers leave for the material's maps. */
  readonly unitsForMaps: number;
}

/** One shader for all materials of the same class, filled slots and code. */
export class MeshShaders {
  /** The depth-only shader that all materials share, unless they move vertices or discard fragments. */
  readonly plain: Shader<MeshSource>;
  readonly programs: MeshPrograms;
  readonly #host: ShaderHost;
  readonly #driverDefines: string[] = [];
  readonly #shaders = new Map<string, Shader<MeshSource>>();
  readonly #warned = new WeakSet<Material>();

  constructor(host: ShaderHost, frame: { readonly index: number }) {
    this.programs = new MeshPrograms(frame);
    this.#host = host;
    const { overflowsAtEyePlane, skewsCentroids, hasCoarseSubpixels } = host.device.capabilities;
    if (host.device.capabilities.multiDraw) this.#driverDefines.push('SC_MULTI_DRAW');
    if (overflowsAtEyePlane) this.#driverDefines.push('SC_AVOIDS_EYE_PLANE');
    if (hasCoarseSubpixels) this.#driverDefines.push('SC_COARSE_SUBPIXELS');
    if (skewsCentroids) this.#driverDefines.push('SC_SKEWED_CENTROID');
    this.plain = this.#shaderFor(['SC_DEPTH_ONLY'], null, null);
  }

  shaderOf(material: Material): Shader<MeshSource> {
    const { vertex, surface } = material;
    const maps = material._mapsInUse();
    const shader = this.#shaderFor(definesOf(material, maps), vertex, surface);
    const dropped = maps.splice(Math.max(shader.newest()?.source.unitsForMaps ?? Infinity, 0));
    if (dropped.length === 0) return shader;
    if (!this.#warned.has(material)) {
      console.warn(
        `${material}: this device has too few texture units, so it goes without ${dropped.join(', ')}.`,
      );
    }
    this.#warned.add(material);
    return this.#shaderFor(definesOf(material, maps), vertex, surface);
  }

  /** It takes no material, since the cached shader's closure must not keep one alive. */
  #shaderFor(ownDefines: string[], vertex: string | null, surface: string | null): Shader<MeshSource> {
    const key = `${ownDefines}\0${vertex}\0${surface}`;
    let shader = this.#shaders.get(key);
    if (!shader) {
      const defines = [...ownDefines, ...this.#driverDefines];
      const { maxFragmentTextures } = this.#host.device.capabilities;
      shader = new Shader(this.#host, (find) =>
        readMeshSource(defines, vertex, surface, find, maxFragmentTextures),
      );
      this.#shaders.set(key, shader);
    }
    return shader;
  }
}

export function definesOf(material: Material, maps: readonly MapName[]): string[] {
  // Each map's define is its slot's index, as in SC_NORMAL_MAP 1.
  const defines = maps.map(
    (name) => `SC_${name.replace(/[A-Z]/g, '_$&').toUpperCase()} ${MAP_NAMES.indexOf(name)}`,
  );
  if (maps.length > 0) defines.push('SC_MAPS');
  if (material._hasTransforms) defines.push('SC_MAP_TRANSFORMS');
  if (material.alphaCutoff > 0) defines.push('SC_CUTOUT');
  if (keepsStraightAlpha(material)) defines.push('SC_STRAIGHT_MAP');
  if (material.vertex) defines.push('SC_VERTEX');
  if (material.surface) defines.push('SC_SURFACE');
  return [...defines, ...material._defines()];
}

export function readMeshSource(
  defines: string[],
  vertexSource: string | null,
  surfaceSource: string | null,
  find: FindFile,
  units: number,
): MeshSource {
  const vertex = vertexSource ? readUserCode('vertex', vertexSource, find) : NO_CODE;
  const surface = surfaceSource ? readUserCode('surface', surfaceSource, find) : NO_CODE;
  const uniforms = [...vertex.uniforms];
  for (const uniform of surface.uniforms) addUniform(uniforms, uniform);
  const lines = [...vertex.code, ...surface.code];
  const code = joinLines(lines);
  const isLit = defines.includes('SC_LIT');
  unitsLeftBy(vertex, units - ENGINE_UNITS);
  // A cut-out's map takes two units, and glass one for its backdrop.
  const ownUnits = defines.filter((define) => define === 'SC_CUTOUT' || define === 'SC_TRANSMISSION').length;
  const readsSceneDepth = /\bscSceneDepth\b/.test(code);
  const readsSceneColor = /\bscSceneColor\b/.test(code);
  const reserved =
    (isLit ? ENGINE_UNITS : UNLIT_ENGINE_UNITS) + addedUnits + ownUnits + Number(readsSceneColor);
  const unitsForMaps = unitsLeftBy(surface, units - reserved);
  // The colours of shadows take a unit too, and matter less than any map.
  const hasSpareUnit = defines.filter((define) => /_MAP \d/.test(define)).length < unitsForMaps;
  const allDefines = [...defines];
  if (!hasSpareUnit) allDefines.push('SC_NO_TINTED_SHADOWS');
  if (readsSceneDepth || readsSceneColor) allDefines.push('SC_READS_SCENE');
  const readsSurface = SETS_COVERAGE.test(joinLines(surface.code));
  const shaping = readsSurface
    ? { code, uniforms }
    : { code: joinLines(vertex.code), uniforms: vertex.uniforms };

  return {
    uniforms,
    shaping: {
      readsSurface,
      readsTime: /\bframe\b/.test(shaping.code),
      uniforms: shaping.uniforms.map(({ name }) => name),
    },
    shapesDepth: defines.includes('SC_CUTOUT') || vertexSource !== null || /\bdiscard\b/.test(code),
    readsTime: /\bframe\b/.test(code),
    isLit,
    readsSceneDepth,
    readsSceneColor,
    sceneReadAt: lines.find(({ text }) => /\bscScene(Depth|Color)\b/.test(text)),
    unitsForMaps,
    firstVariant: defines.includes('SC_DEPTH_ONLY') ? DEPTH_VARIANT : COLOR_VARIANT,
    stages: (variant) => ({
      vertex: assemble(
        'mesh/vertex-stage.glsl',
        [...allDefines, ...variant.defines],
        withUniforms(vertex, uniforms),
      ),
      fragment: assemble(variant.stage, [...allDefines, ...variant.defines], withUniforms(surface, uniforms)),
    }),
  };
}

/** @throws ShaderError if the code declares more samplers than there are `units`. */
function unitsLeftBy({ uniforms }: UserCode, units: number): number {
  const samplers = uniforms.filter(({ scalar }) => !scalar);
  if (samplers.length <= units) return units - samplers.length;
  const message = `it declares ${samplers.length} samplers, and this device has room for ${units}. Pack some into one texture.`;
  throw new ShaderError('LIMIT_EXCEEDED', message, samplers[units].origin);
}

/**
 * Turns a stage's numeric uniforms into variables that are loaded from the material's own texels, so that
 * materials with different values still share a draw. `layout` lists all of the material's uniforms in order.
 */
function withUniforms(user: UserCode, layout: readonly UniformDeclaration[]): SourceLine[] {
  const declarations: SourceLine[] = [];
  const loads: string[] = [];
  let texel = 0;
  for (const uniform of layout) {
    const declared = user.uniforms.find(({ name }) => name === uniform.name);
    if (declared?.scalar) {
      declarations.push({ ...declared.origin, text: `${fullType(uniform)} ${uniform.name};` });
      loads.push(...loadStatements(uniform, texel));
    } else if (declared) {
      declarations.push(declareUniform(declared));
    }
    texel += texelsOf(uniform);
  }
  const loader = ['void scLoadUniforms(int scAddress) {', ...loads, '}'];
  return [...declarations, ...loader.map(generated), ...user.code];
}

function loadStatements(uniform: UniformDeclaration, firstTexel: number): string[] {
  const { name, type, scalar, columns, rows, arrayLength } = uniform;
  const fetch = scalar === 'float' ? 'scMovingFloats' : 'scMovingInts';
  return Array.from({ length: arrayLength ?? 1 }, (_, element) => {
    const parts = Array.from({ length: columns }, (_, column) => {
      const texel = firstTexel + element * columns + column;
      return `${fetch}(scUniforms, scPastUniforms, scAddress + ${texel}).${'xyzw'.slice(0, rows)}`;
    });
    return `${arrayLength === null ? name : `${name}[${element}]`} = ${type}(${parts.join(', ')});`;
  });
}
