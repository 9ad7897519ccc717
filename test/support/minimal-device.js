// Makes every context of the page the least that WebGL2 allows, and fails any use of more.
const { prototype } = WebGL2RenderingContext;

const LIMITS = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_CUBE_MAP_TEXTURE_SIZE: 2048,
  MAX_RENDERBUFFER_SIZE: 2048,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VARYING_VECTORS: 15,
  MAX_UNIFORM_BLOCK_SIZE: 16384,
  MAX_DRAW_BUFFERS: 4,
  MAX_SAMPLES: 4,
};

function wrap(name, wrapper) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    return wrapper(this, args, () => original.apply(this, args));
  };
}

function limit(method, name, amountOf) {
  wrap(method, (gl, args, call) => {
    const amount = amountOf(gl, ...args);
    if (amount > LIMITS[name]) throw new Error(`${method} needs ${amount}, past ${name}.`);
    return call();
  });
}

/** Those that a fragment shader may read. The tables of meshes are the vertex stage's. */
function fragmentSamplers(gl, program) {
  const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) ?? 0;
  const types = [
    gl.SAMPLER_2D,
    gl.SAMPLER_2D_ARRAY,
    gl.SAMPLER_CUBE,
    gl.SAMPLER_2D_ARRAY_SHADOW,
    gl.INT_SAMPLER_2D,
  ];
  const uniforms = Array.from({ length: count }, (_, index) => gl.getActiveUniform(program, index));
  const ofVertices = /^sc(Entries|PulledVertices|Materials|Instances|Styles|Poses|Morphs)$/;
  return uniforms.filter(({ type, name }) => types.includes(type) && !ofVertices.test(name)).length;
}

export function makeDeviceMinimal() {
  // The tests themselves lose contexts, and a driver's name adds no power.
  wrap('getExtension', (_, [name], call) => (/lose_context|debug_renderer_info/.test(name) ? call() : null));
  wrap('getParameter', (gl, [parameter], call) => {
    const name = Object.keys(LIMITS).find((name) => gl[name] === parameter);
    return name ? LIMITS[name] : call();
  });
  limit('texStorage2D', 'MAX_TEXTURE_SIZE', (_, ...args) => Math.max(args[3], args[4]));
  limit('texStorage3D', 'MAX_TEXTURE_SIZE', (_, ...args) => Math.max(args[3], args[4]));
  limit('texStorage3D', 'MAX_ARRAY_TEXTURE_LAYERS', (_, ...args) => args[5]);
  limit('renderbufferStorageMultisample', 'MAX_RENDERBUFFER_SIZE', (_, ...args) =>
    Math.max(args[3], args[4]),
  );
  limit('renderbufferStorageMultisample', 'MAX_SAMPLES', (_, __, samples) => samples);
  limit('activeTexture', 'MAX_COMBINED_TEXTURE_IMAGE_UNITS', (gl, unit) => unit - gl.TEXTURE0 + 1);
  limit('enableVertexAttribArray', 'MAX_VERTEX_ATTRIBS', (_, location) => location + 1);
  limit('drawBuffers', 'MAX_DRAW_BUFFERS', (_, buffers) => buffers.length);
  limit('getUniformLocation', 'MAX_TEXTURE_IMAGE_UNITS', (gl, program, name) =>
    name === 'scBatch' ? fragmentSamplers(gl, program) : 0,
  );
  limit('bufferSubData', 'MAX_UNIFORM_BLOCK_SIZE', (gl, target, _, data) =>
    target === gl.UNIFORM_BUFFER ? data.byteLength : 0,
  );
}
