import type { Material } from '../../resources/material.js';
import { addUniform, fullType, type UniformDeclaration } from '../../shader/declarations.js';
import type { FindFile } from '../../shader/preprocess.js';
import { joinLines, type SourceLine } from '../../shader/source-line.js';
import { NO_CODE, readUserCode, type UserCode } from '../../shader/user-code.js';
import type { Renderer } from '../view/renderer.js';
import { texelsOf } from '../gpu-scene/material-table.js';
import { assemble, declareUniform, generated } from '../../shader/chunks.js';
import { definesOf, mapsOf } from '../programs/material-features.js';
import { Revision, Shader, type Recipe } from '../../shader/shader.js';

export const VARIANTS = {
  color: { stage: 'mesh/color-stage.glsl', defines: [] },
  sunlit: { stage: 'mesh/color-stage.glsl', defines: ['SC_SUNLIT'] },
  depth: { stage: 'mesh/depth-stage.glsl', defines: [] },
  lampDepth: { stage: 'mesh/depth-stage.glsl', defines: ['SC_LAMP_DEPTH'] },
  surfaces: { stage: 'mesh/surfaces-stage.glsl', defines: [] },
} as const;

/** One shader for all materials of the same class, filled slots and code. */
export class MeshShaders {
  readonly #renderer: Renderer;
  readonly #shaders = new Map<string, Shader>();
  readonly #warned = new WeakSet<Material>();
  #plain: Revision | null = null;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** Its depth variant serves every material that leaves its geometry's depth as it is. */
  get plain(): Revision {
    this.#plain ??= new Revision(
      this.#renderer.device,
      meshReader(['SC_DEPTH_ONLY', ...this.#driverDefines], null, null)(() => undefined),
    );
    return this.#plain;
  }

  get #driverDefines(): string[] {
    return this.#renderer.device.capabilities.overflowsAtEyePlane ? ['SC_AVOIDS_EYE_PLANE'] : [];
  }

  shaderOf(material: Material): Shader {
    const { vertex, surface } = material;
    const { names, kept } = mapsOf(material, this.#renderer.device.capabilities.maxFragmentTextures);
    if (kept < names.length && !this.#warned.has(material)) {
      this.#warned.add(material);
      console.warn(
        `${material}: this device has too few texture units, so it goes without ${names.slice(kept).join(', ')}.`,
      );
    }
    const defines = [...definesOf(material, names.slice(0, kept)), ...this.#driverDefines];
    const key = `${defines}\0${vertex}\0${surface}`;
    let shader = this.#shaders.get(key);
    if (!shader)
      this.#shaders.set(key, (shader = new Shader(this.#renderer, meshReader(defines, vertex, surface))));
    return shader;
  }
}

/** Apart from the material, so that the shader, which stays, does not keep the material alive. */
export function meshReader(
  defines: string[],
  vertexSource: string | null,
  surfaceSource: string | null,
): (find: FindFile) => Recipe {
  return (find: FindFile): Recipe => {
    const vertex = vertexSource ? readUserCode('vertex', vertexSource, find) : NO_CODE;
    const surface = surfaceSource ? readUserCode('surface', surfaceSource, find) : NO_CODE;
    const uniforms = [...vertex.uniforms];
    for (const uniform of surface.uniforms) addUniform(uniforms, uniform);
    const code = joinLines([...vertex.code, ...surface.code]);
    return {
      uniforms,
      shapesDepth: defines.includes('SC_CUTOUT') || vertexSource !== null || /\bdiscard\b/.test(code),
      isLit: defines.includes('SC_LIT'),
      readsTime: /\bframe\b/.test(code),
      stages: (variant) => ({
        vertex: assemble('mesh/vertex-stage.glsl', defines, withUniforms(vertex, uniforms)),
        fragment: assemble(
          VARIANTS[variant].stage,
          [...defines, ...VARIANTS[variant].defines],
          withUniforms(surface, uniforms),
        ),
      }),
    };
  };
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
  const fetch = scalar === 'float' ? 'scTableFloats' : 'scTableInts';
  return Array.from({ length: arrayLength ?? 1 }, (_, element) => {
    const parts = Array.from({ length: columns }, (_, column) => {
      const texel = firstTexel + element * columns + column;
      return `${fetch}(scUniforms, scAddress + ${texel}).${'xyzw'.slice(0, rows)}`;
    });
    return `${arrayLength === null ? name : `${name}[${element}]`} = ${type}(${parts.join(', ')});`;
  });
}
