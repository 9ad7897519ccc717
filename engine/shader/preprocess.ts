import { ShaderError } from '../core/errors.js';
import { blanked, type SourceLine } from './source-line.js';

/** Gives the text of an included file, lines that are already expanded, or `undefined` if there is none. */
export type FindFile = (name: string) => string | readonly SourceLine[] | undefined;

const MAX_INCLUDE_DEPTH = 64;
const MAX_EXPANDED_CHARACTERS = 2 ** 21;

// A quoted name is matched so that slashes inside it start no comment. A backslash continues a line comment.
const COMMENT_OR_NAME = /"[^"\n]*"|\/\/(?:[^\n]*\\\n)*[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
export const DIRECTIVE = /^\s*#\s*([a-z]+)(.*)$/;
const INCLUDED_NAME = /^\s*(?:"([^"]+)"|<([^>]+)>)[\s;]*$/;

/**
 * Expands `#include "name"`, each file once, and drops comments.
 * @throws ShaderError for a missing file or a cycle, with the chain of includes, and for a comment or `#if` that
 * its file leaves open.
 */
export function preprocess(file: string, source: string, find: FindFile): SourceLine[] {
  const expansion = new Expansion(find);
  expansion.expand(file, source);
  return expansion.lines;
}

/** One spelling for each name: forward slashes, no `.` or `..`, and composed accents. */
export function normalizeName(name: string): string {
  const parts: string[] = [];
  for (const part of name.normalize().split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

class Expansion {
  readonly lines: SourceLine[] = [];
  readonly #find: FindFile;
  /** The `#include` lines that lead to the current file. */
  readonly #chain: SourceLine[] = [];
  /** Files included outside every `#if`, which the compiler is sure to see. */
  readonly #surelyIncluded = new Set<string>();
  /** Files included inside an `#if`, each with its include guard macro. */
  readonly #guards = new Map<string, string>();
  /** The `#if` lines that have had no `#endif` yet. */
  readonly #openConditionals: SourceLine[] = [];
  #characters = 0;

  constructor(find: FindFile) {
    this.#find = find;
  }

  expand(file: string, source: string): void {
    this.#characters += source.length;
    if (this.#characters > MAX_EXPANDED_CHARACTERS) {
      const message = `the shader expands to more than ${MAX_EXPANDED_CHARACTERS} characters. Include less.`;
      throw new ShaderError('LIMIT_EXCEEDED', message, this.#chain.at(-1) ?? { file, line: 1 });
    }
    const code = source
      .replace(/\r\n?/g, '\n')
      // Byte order marks and no-break spaces come with code that is pasted from a page.
      .replace(/[^\S\n]/g, ' ')
      .replace(COMMENT_OR_NAME, (match, offset: number, text: string) => {
        if (match.startsWith('/*') && !match.slice(2).endsWith('*/')) {
          const line = text.slice(0, offset).split('\n').length;
          throw new ShaderError('SHADER_COMPILE', 'this /* is never closed. Add a */.', { file, line });
        }
        return match.startsWith('"') ? match : blanked(match);
      });
    code.split('\n').forEach((text, index) => this.#take({ text, file, line: index + 1 }));
    const open = this.#openConditionals.at(-1);
    if (open?.file === file)
      throw new ShaderError('SHADER_COMPILE', 'this #if is never closed. Add an #endif.', open);
  }

  #take(line: SourceLine): void {
    const [, directive = '', rest = ''] = DIRECTIVE.exec(line.text) ?? [];
    if (directive === 'include') return this.#include(line, rest);
    // The engine sets the version, and counts lines itself.
    if (directive === 'version' || directive === 'line') return;
    if (directive === 'pragma' && rest.trim() === 'once') return;
    if (directive.startsWith('if')) this.#openConditionals.push(line);
    if (directive === 'endif' && this.#openConditionals.pop()?.file !== line.file) {
      throw new ShaderError('SHADER_COMPILE', 'this #endif has no #if in its file.', line);
    }
    this.lines.push(line);
  }

  #include(at: SourceLine, argument: string): void {
    const [, quoted, bracketed] = INCLUDED_NAME.exec(argument) ?? [];
    const written = quoted ?? bracketed;
    if (!written) throw new ShaderError('SHADER_COMPILE', 'write an include as #include "name".', at);
    const name = this.#resolve(written, at);
    const content = this.#find(name);
    if (content === undefined) {
      const message = `there is no file "${written}" (${this.#describeChain(at, written)}).`;
      throw new ShaderError('INCLUDE_MISSING', `${message} Add it with engine.shaders.add first.`, at);
    }
    if (name === at.file || this.#chain.some(({ file }) => file === name)) {
      const message = `the includes form a cycle: ${this.#describeChain(at, name)}.`;
      throw new ShaderError('INCLUDE_CYCLE', `${message} Move what they share into a file of its own.`, at);
    }
    if (this.#surelyIncluded.has(name)) return;
    if (this.#chain.length >= MAX_INCLUDE_DEPTH) {
      throw new ShaderError('LIMIT_EXCEEDED', `includes nest more than ${MAX_INCLUDE_DEPTH} deep.`, at);
    }

    if (this.#openConditionals.length === 0) this.#surelyIncluded.add(name);
    else if (!this.#guards.has(name)) this.#guards.set(name, `SC_INCLUDED_${guardName(name)}`);
    const guard = this.#guards.get(name);
    if (guard) this.lines.push({ ...at, text: `#ifndef ${guard}` }, { ...at, text: `#define ${guard}` });
    this.#chain.push(at);
    if (typeof content === 'string') this.expand(name, content);
    else for (const line of content) this.lines.push(line);
    this.#chain.pop();
    if (guard) this.lines.push({ ...at, text: '#endif' });
  }

  /**
   * Looks a name up as written, then relative to the including file. One that starts with a dot is looked up
   * relative first.
   */
  #resolve(written: string, at: SourceLine): string {
    const exact = normalizeName(written);
    const beside = normalizeName(`${at.file}/../${written}`);
    const [first, second] = written.startsWith('.') ? [beside, exact] : [exact, beside];
    return this.#find(first) === undefined && this.#find(second) !== undefined ? second : first;
  }

  #describeChain(at: SourceLine, name: string): string {
    return [...[...this.#chain, at].map(({ file, line }) => `${file}:${line}`), name].join(' → ');
  }
}

/** Escapes a file name into a unique identifier. */
function guardName(name: string): string {
  return name.replace(/[^a-y\d]/gi, (character) => `z${character.charCodeAt(0)}z`);
}
