import { ShaderError } from '../core/errors.js';
import type { SourceLine } from './source-line.js';

/** The prefix of the names of the engine's own files. */
export const ENGINE_FOLDER = 'scengine/';

const MOST_MESSAGES = 5;

/** Turns a compiler's log for `lines` into an error at the file and line that a user can mend. */
export function compileError(log: string, lines: readonly SourceLine[]): ShaderError {
  const faults = [...log.matchAll(/^ERROR: \d+:(\d+): (.*)$/gm)].map(([, number, message]) => ({
    place: blame(lines, Number(number) - 1),
    message: message.trim(),
  }));
  const [first, ...others] = faults.slice(0, MOST_MESSAGES);
  if (!first) return new ShaderError('SHADER_COMPILE', log.trim(), blame(lines, lines.length));
  const parts = [first.message, `    ${first.place.text.trim().slice(0, 200)}`];
  for (const { place, message } of others) parts.push(`${place.file}:${place.line}: ${message}`);
  return new ShaderError('SHADER_COMPILE', parts.join('\n'), first.place);
}

/**
 * An error in engine code that follows the user's, as after a missing brace or a wrong signature, is
 * attributed to the user's last line.
 */
function blame(lines: readonly SourceLine[], index: number): SourceLine {
  const upToFault = lines.slice(0, Math.max(index, 0) + 1);
  const isUsers = ({ file, text }: SourceLine): boolean => !file.startsWith(ENGINE_FOLDER) && /\S/.test(text);
  return upToFault.findLast(isUsers) ?? upToFault.at(-1)!;
}
