import { LoadError } from '../../core/errors.js';

/** What a decoder throws. It knows the cause and the remedy, but not the file. */
export class ImageFault extends Error {
  readonly remedy: string;

  constructor(cause: string, remedy = 'Export it again.') {
    super(cause);
    this.remedy = remedy;
  }
}

export function cutOff(where: string): ImageFault {
  return new ImageFault(`the file is cut off ${where}`, 'Copy or export it again.');
}

/** Wraps what a decoder threw in a `LoadError` that names the file. */
export function decodingError(format: string, url: string, cause: unknown): LoadError {
  const remedy = cause instanceof ImageFault ? ` ${cause.remedy}` : '';
  const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, '');
  const message = `The ${format} image could not be decoded: ${reason}.${remedy}`;
  return new LoadError('LOAD_MALFORMED', message, { url }, { cause });
}
