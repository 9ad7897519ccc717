// What a shader's text must not do, for the sake of drivers that the tests do not run on.

/** The defines of workarounds, and the only driver that may have each. */
const WORKAROUNDS = {
  SC_SKEWED_CENTROID: /llvmpipe/,
  SC_AVOIDS_EYE_PLANE: /SwiftShader/,
  SC_COARSE_SUBPIXELS: /SwiftShader/,
};
const TAKES_DERIVATIVES = ['texture', 'textureProj', 'textureOffset', 'dFdx', 'dFdy', 'fwidth'];

/** The end of the bracket that opens at `start`. */
function closing(code, start) {
  const [open, close] = code[start] === '(' ? '()' : '{}';
  let end = start + 1;
  for (let depth = 1; depth > 0 && end < code.length; end++)
    depth += (code[end] === open) - (code[end] === close);
  return end;
}

function loopBodies(code) {
  return [...code.matchAll(/\b(?:for|while) *\(/g)].map((loop) => {
    const start = closing(code, loop.index + loop[0].length - 1);
    const brace = start + code.slice(start).search(/\S/);
    return code.slice(start, code[brace] === '{' ? closing(code, brace) : code.indexOf(';', start));
  });
}

/** The functions that take derivatives, themselves or through others. */
function derivativeTakers(code) {
  const takers = new Set(TAKES_DERIVATIVES);
  for (const { 0: head, 1: name, index } of code.matchAll(/^\w+ (\w+)\([^)]*\) *\{/gm)) {
    const start = index + head.length - 1;
    if (callsIn(code.slice(start, closing(code, start))).some((call) => takers.has(call))) takers.add(name);
  }
  return takers;
}

const callsIn = (code) => [...code.matchAll(/(\w+)\(/g)].map(([, name]) => name);

export function glslFaults(code, driver) {
  // Filters in other engines' dialects are the user's text alone.
  if (!code.startsWith('#version 300 es')) return [];
  const faults = [];
  for (const [, name, members] of code.matchAll(/uniform (\w+) *\{([^}]*)\}/g)) {
    if (members.replace(/\b(vec4|ivec4|mat4) [^;]*;/g, '').trim())
      faults.push(`Metal converts the block ${name} on the CPU.`);
  }
  for (const [, name] of /gl_Position/.test(code) ? [] : code.matchAll(/^struct (\w+)/gm)) {
    if (name !== 'Surface') faults.push(`Adreno keeps the members of ${name} in 16 bits.`);
  }
  const takers = derivativeTakers(code);
  for (const call of loopBodies(code).flatMap(callsIn)) {
    if (takers.has(call)) faults.push(`${call} takes derivatives in a loop, which Direct3D flattens.`);
  }
  for (const [, map] of code.matchAll(/sampler2DArrayShadow (\w+)/g)) {
    if (code.includes(`texture(${map},`)) faults.push(`The shadow map ${map} is read with derivatives.`);
  }
  for (const [define, owner] of Object.entries(WORKAROUNDS)) {
    if (code.includes(`#define ${define}`) && !owner.test(driver))
      faults.push(`${define} is not for ${driver}.`);
  }
  return [...new Set(faults)];
}
