import { ShaderError } from '../core/errors.js';
import { blanked, joinLines, type SourceLine } from './source-line.js';

type ScalarType = 'float' | 'int' | 'uint' | 'bool';

/** A uniform that a user's GLSL declares. */
export interface UniformDeclaration {
  readonly name: string;
  /** As in GLSL: `vec3`, `sampler2D`. */
  readonly type: string;
  /** `null` for a sampler. */
  readonly scalar: ScalarType | null;
  /** The shape of one element: a `mat4x3` has 4 columns of 3 rows, and a `vec2` has 1 column of 2. */
  readonly columns: number;
  readonly rows: number;
  /** `null` if it is no array. */
  readonly arrayLength: number | null;
  /** How many numbers it takes in all. */
  readonly count: number;
  readonly origin: SourceLine;
}

const MAX_ARRAY_LENGTH = 256;
const MAX_UNIFORMS = 256;

const DECLARATION = /\buniform\b([^;{]*)([;{]?)/g;
const TYPE_AND_NAMES = /^\s*(?:(?:lowp|mediump|highp)\s+)?(\w+)\s*(?:\[([^\]]*)\])?([^]*)$/;
const NAME_AND_LENGTH = /^\s*([A-Za-z_]\w*)\s*(?:\[([^\]]*)\]\s*)?$/;
const SCALAR_OF_PREFIX: Readonly<Record<string, ScalarType>> = {
  '': 'float',
  i: 'int',
  u: 'uint',
  b: 'bool',
};

/** Finds the uniforms in comment-free GLSL, and gives the code without them, on the same lines. */
export function extractUniforms(lines: readonly SourceLine[]): {
  uniforms: UniformDeclaration[];
  code: SourceLine[];
} {
  const uniforms: UniformDeclaration[] = [];
  const text = joinLines(lines);
  let lineIndex = 0;
  let lineEnd = lines[0]?.text.length ?? 0;
  const remaining = text.replace(DECLARATION, (match, body: string, terminator: string, offset: number) => {
    while (lineEnd < offset) lineEnd += lines[++lineIndex].text.length + 1;
    const origin = lines[lineIndex];
    const [, type, typeLength, names] = TYPE_AND_NAMES.exec(body) ?? [];
    if (terminator !== ';' || !type) throw malformed(origin);
    for (const declarator of names.split(',')) {
      const [, name, length = typeLength] = NAME_AND_LENGTH.exec(declarator) ?? [];
      if (!name) throw malformed(origin);
      const arrayLength = length === undefined ? null : constantValue(length.trim(), text, origin);
      addUniform(uniforms, declare(name, type, arrayLength, origin));
    }
    return blanked(match);
  });
  const texts = remaining.split('\n');
  return { uniforms, code: lines.map((line, index) => ({ ...line, text: texts[index] })) };
}

/** Adds a uniform unless the list has it, as when `vertex` and `surface` both declare it. */
export function addUniform(uniforms: UniformDeclaration[], uniform: UniformDeclaration): void {
  const earlier = uniforms.find(({ name }) => name === uniform.name);
  if (!earlier && uniforms.length === MAX_UNIFORMS) {
    const message = `the shader declares more than ${MAX_UNIFORMS} uniforms. Gather some into arrays.`;
    throw new ShaderError('LIMIT_EXCEEDED', message, uniform.origin);
  } else if (!earlier) {
    uniforms.push(uniform);
  } else if (fullType(earlier) !== fullType(uniform)) {
    const other = `${fullType(earlier)} at ${earlier.origin.file}:${earlier.origin.line}`;
    const message = `uniform "${uniform.name}" is ${fullType(uniform)} here but ${other}. Give it one type.`;
    throw new ShaderError('SHADER_COMPILE', message, uniform.origin);
  }
}

/** The type with its array length: `vec3[4]`. */
export function fullType({ type, arrayLength }: UniformDeclaration): string {
  return arrayLength === null ? type : `${type}[${arrayLength}]`;
}

function declare(
  name: string,
  type: string,
  arrayLength: number | null,
  origin: SourceLine,
): UniformDeclaration {
  const shape = shapeOf(type);
  if (!shape || (!shape.scalar && arrayLength !== null)) {
    const message =
      `uniform "${name}" has the type ${type}${shape ? '[]' : ''}, which cannot be fed. ` +
      'Use a scalar, vector or matrix, an array of those, a sampler2D, sampler2DArray, sampler3D or samplerCube.';
    throw new ShaderError('SHADER_COMPILE', message, origin);
  }
  return {
    name,
    type,
    ...shape,
    arrayLength,
    count: shape.columns * shape.rows * (arrayLength ?? 1),
    origin,
  };
}

function shapeOf(type: string): Pick<UniformDeclaration, 'scalar' | 'columns' | 'rows'> | null {
  if (/^sampler(2D|2DArray|3D|Cube)$/.test(type)) return { scalar: null, columns: 0, rows: 0 };
  if (/^(float|int|uint|bool)$/.test(type)) return { scalar: type as ScalarType, columns: 1, rows: 1 };
  const vector = /^([iub]?)vec([2-4])$/.exec(type);
  if (vector) return { scalar: SCALAR_OF_PREFIX[vector[1]], columns: 1, rows: Number(vector[2]) };
  const matrix = /^mat([2-4])(?:x([2-4]))?$/.exec(type);
  return matrix && { scalar: 'float', columns: Number(matrix[1]), rows: Number(matrix[2] ?? matrix[1]) };
}

/** An array's length: a number, or the name of a `#define` or `const int` that is one. */
function constantValue(expression: string, code: string, origin: SourceLine): number {
  let digits: string | undefined = expression;
  if (/^[A-Za-z_]\w*$/.test(expression)) {
    const definition = new RegExp(`(?:#\\s*define|\\bint)\\s+${expression}[ =]+(\\d+) *(?:;|$)`, 'm');
    digits = definition.exec(code)?.[1];
  }
  const value = Number(digits);
  if (Number.isInteger(value) && value >= 1 && value <= MAX_ARRAY_LENGTH) return value;
  const message = `a uniform array's length must be a number or constant from 1 to ${MAX_ARRAY_LENGTH}, not "${expression}".`;
  throw new ShaderError('SHADER_COMPILE', message, origin);
}

function malformed(origin: SourceLine): ShaderError {
  const message = 'write a uniform as "uniform float name;", with no block and no initial value.';
  return new ShaderError('SHADER_COMPILE', message, origin);
}
