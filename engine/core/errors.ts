/**
 * The stable codes of {@link EngineError}.
 * @category Errors
 */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'UNKNOWN_OPTION'
  | 'READ_ONLY'
  | 'INVALID_HIERARCHY'
  | 'INVALID_GEOMETRY'
  | 'INVALID_TEXTURE'
  | 'FEEDBACK'
  | 'LIMIT_EXCEEDED'
  | 'SAVE_OVERFLOW'
  | 'NOTHING_SAVED'
  | 'NO_RENDER_STATE'
  | 'NO_WEBGL2'
  | 'CONTEXT_LOST'
  | 'ENGINE_DESTROYED'
  | 'SHADER_COMPILE'
  | 'INCLUDE_MISSING'
  | 'INCLUDE_CYCLE'
  | 'UNIFORM_MISSING'
  | 'UNIFORM_TYPE'
  | 'LOAD_FAILED'
  | 'LOAD_MALFORMED';

/**
 * What the engine throws. The message names the object, the cause and the remedy.
 *
 * @example
 * engine.on('error', (error) => {
 *   if (error instanceof EngineError) console.warn(error.code, error.message);
 * });
 * @category Errors
 */
export class EngineError extends Error {
  override name = 'EngineError';
  /** What went wrong. Unlike the message, it stays the same between releases. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/**
 * A fault in GLSL, located in the file that its author wrote.
 * @category Errors
 */
export class ShaderError extends EngineError {
  override name = 'ShaderError';
  /** The name given to `engine.shaders.add`, or the option that held the code: `surface`, `vertex` or `source`. */
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;

  constructor(code: ErrorCode, message: string, place: { file: string; line: number }) {
    super(code, `${place.file}:${place.line}: ${message}`);
    this.file = place.file;
    this.line = place.line;
  }
}

/**
 * A file that could not be fetched or understood.
 * @category Errors
 */
export class LoadError extends EngineError {
  override name = 'LoadError';
  readonly url: string;
  /** For text formats, the line at fault, counted from 1. */
  readonly line: number | undefined;

  constructor(
    code: ErrorCode,
    message: string,
    place: { url: string; line?: number },
    options?: ErrorOptions,
  ) {
    // A data URL can be megabytes long.
    const file = place.url.length > 200 ? `${place.url.slice(0, 200)}…` : place.url;
    super(code, `${file}${place.line === undefined ? '' : `, line ${place.line}`}: ${message}`, options);
    this.url = place.url;
    this.line = place.line;
  }
}

/** For a pass that breaks a rule of the encoder or of the frame graph. */
export function misuse(cause: string): EngineError {
  return new EngineError('INVALID_ARGUMENT', `Engine: ${cause}.`);
}
