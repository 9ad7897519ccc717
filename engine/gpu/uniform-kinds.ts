export type UniformStorage = Float32Array | Int32Array | Uint32Array;

/** How to hold and send the numbers of one GLSL type. */
export interface UniformKind {
  readonly Storage: new (length: number) => UniformStorage;
  readonly send: (gl: WebGL2RenderingContext, location: WebGLUniformLocation, values: UniformStorage) => void;
}

type Size = 1 | 2 | 3 | 4;

const MATRIX_SHAPES = ['2', '3', '4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3'] as const;

export function uniformKind(gl: WebGL2RenderingContext, type: number): UniformKind {
  const sizeAmong = (...types: number[]): Size | 0 => (types.indexOf(type) + 1) as Size | 0;
  const floats = sizeAmong(gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4);
  if (floats) return vectorKind(Float32Array, `uniform${floats}fv`);
  const unsigned = sizeAmong(
    gl.UNSIGNED_INT,
    gl.UNSIGNED_INT_VEC2,
    gl.UNSIGNED_INT_VEC3,
    gl.UNSIGNED_INT_VEC4,
  );
  if (unsigned) return vectorKind(Uint32Array, `uniform${unsigned}uiv`);
  const signed =
    sizeAmong(gl.INT, gl.INT_VEC2, gl.INT_VEC3, gl.INT_VEC4) ||
    sizeAmong(gl.BOOL, gl.BOOL_VEC2, gl.BOOL_VEC3, gl.BOOL_VEC4);
  if (signed) return vectorKind(Int32Array, `uniform${signed}iv`);
  const shape = MATRIX_SHAPES.find((name) => gl[`FLOAT_MAT${name}`] === type)!;
  const method = `uniformMatrix${shape}fv` as const;
  return { Storage: Float32Array, send: (gl, at, values) => gl[method](at, false, values as Float32Array) };
}

function vectorKind(
  Storage: UniformKind['Storage'],
  method: `uniform${Size}${'f' | 'i' | 'ui'}v`,
): UniformKind {
  return { Storage, send: (gl, at, values) => gl[method](at, values as never) };
}
