import { joinLines, type SourceLine } from '../../shader/source-line.js';

const BARE_COUNTER = /\bfor\s*\(\s*(\w+)\s*=/g;
const INITIALISED =
  /^(\s*(?:(?:lowp|mediump|highp)\s+)?(?:float|int|bool|i?vec[234]|mat[234])\s+(\w+))\s*=([^;]*);/;

/** GLSL ES 1.00 wants `for (int i = …`, where desktop filters declare `i` beforehand. */
export function declareCounters(code: readonly SourceLine[]): SourceLine[] {
  const whole = joinLines(code);
  const declare = (loop: string, name: string): string => {
    const type = new RegExp(`\\b(int|float)\\s[^;(){}]*\\b${name}\\b`).exec(whole)?.[1];
    return type ? `for (${type} ${name} =` : loop;
  };
  return code.map((line) => ({ ...line, text: line.text.replace(BARE_COUNTER, declare) }));
}

/**
 * In GLSL ES 1.00 a global cannot be initialised from a varying. From the first global that is, each
 * initialiser moves into a function on the same line, and `calls` calls those functions.
 */
export function deferGlobals(code: readonly SourceLine[]): { code: SourceLine[]; calls: string } {
  let depth = 0;
  let calls = '';
  const deferred = code.map((line) => {
    const isGlobal = depth === 0;
    depth += line.text.split('{').length - line.text.split('}').length;
    const match = isGlobal && INITIALISED.exec(line.text);
    if (!match) return line;
    const [statement, declaration, name, value] = match;
    if (!calls && !/\b(scTexCoord|gl_FragCoord|v_vTexcoord|v_vColour|texture2D)\b/.test(value)) return line;
    calls += `scStart_${name}(); `;
    const rest = line.text.slice(statement.length);
    return { ...line, text: `${declaration}; void scStart_${name}() { ${name} =${value}; }${rest}` };
  });
  return { code: deferred, calls };
}
