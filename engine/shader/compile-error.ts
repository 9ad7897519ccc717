import { ShaderError } from '../core/errors.js';
import { DIRECTIVE } from './preprocess.js';
import type { SourceLine } from './source-line.js';

/** The prefix of the names of the engine's own files. */
export const ENGINE_FOLDER = 'scengine/';

const MOST_MESSAGES = 5;

/** Turns a compiler's log for `lines` into an error at the file and line that a user can mend. */
export function compileError(log: string, lines: readonly SourceLine[]): ShaderError {
  const faults = [...log.matchAll(/^ERROR: \d+:(\d+): (.*)$/gm)].map(([, number, message]) => ({
    index: Number(number) - 1,
    place: blame(lines, Number(number) - 1),
    message: message.trim(),
  }));
  const [first, ...others] = faults.slice(0, MOST_MESSAGES);
  if (!first) return new ShaderError('SHADER_COMPILE', log.trim(), blame(lines, lines.length));
  const cause = earlierCause(lines, first.index);
  if (cause) return cause;
  const parts = [first.message, quoted(first.place)];
  for (const { place, message } of others) parts.push(`${place.file}:${place.line}: ${message}`);
  return new ShaderError('SHADER_COMPILE', parts.join('\n'), first.place);
}

/** The compiler notices what a file leaves unfinished only in what follows, which may be another file. */
function earlierCause(lines: readonly SourceLine[], index: number): ShaderError | undefined {
  const before = lines.slice(0, index + 1);
  const brace = unclosedBraces(lines.filter(isUsers)).find((line) => before.includes(line));
  if (brace)
    return new ShaderError('SHADER_COMPILE', `this { is never closed. Add a }.\n${quoted(brace)}`, brace);

  const last = before.slice(0, -1).findLast(({ text }) => /^\s*[^\s#]/.test(text));
  const endsItsFile = (line: SourceLine): boolean =>
    !lines.slice(index).some((later) => later.file === line.file && isUsers(later));
  if (!last || !isUsers(last) || /[;{}]\s*$/.test(last.text) || !endsItsFile(last)) return undefined;
  const message = `the file ends in the middle of a statement. Is a ; missing?\n${quoted(last)}`;
  return new ShaderError('SHADER_COMPILE', message, last);
}

/** The lines with a `{` that its own file does not close. Of the branches of an `#if`, only the last counts. */
function unclosedBraces(lines: readonly SourceLine[]): SourceLine[] {
  let open: SourceLine[] = [];
  const openAtIf: SourceLine[][] = [];
  for (const line of lines) {
    const directive = DIRECTIVE.exec(line.text)?.[1];
    if (directive?.startsWith('if')) openAtIf.push([...open]);
    else if (directive === 'else' || directive === 'elif') open = [...(openAtIf.at(-1) ?? open)];
    else if (directive === 'endif') openAtIf.pop();
    for (const [brace] of line.text.matchAll(/[{}]/g)) {
      if (brace === '{') open.push(line);
      else if (open.at(-1)?.file === line.file) open.pop();
    }
  }
  return open;
}

/** An error in engine code that follows the user's, as after a wrong signature, is attributed to the user's last line. */
function blame(lines: readonly SourceLine[], index: number): SourceLine {
  const upToFault = lines.slice(0, Math.max(index, 0) + 1);
  return upToFault.findLast(isUsers) ?? upToFault.at(-1)!;
}

function isUsers({ file, text }: SourceLine): boolean {
  return !file.startsWith(ENGINE_FOLDER) && /\S/.test(text);
}

function quoted({ text }: SourceLine): string {
  return `    ${text.trim().slice(0, 200)}`;
}
