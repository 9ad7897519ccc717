import { LoadError } from '../../core/errors.js';
import { hasText, viewOf } from '../images/image-format.js';
import { limitError, LIMITS } from '../limits.js';
import { refuseWebPage, type Download } from '../load-session.js';

export type Bytes = Uint8Array<ArrayBuffer>;

const GLB_HEADER = 12;
const CHUNK_HEADER = 8;

/** Splits a .gltf or .glb file, known by its content, into its JSON and its binary chunk. */
export function unpack(file: Download): { json: unknown; binary?: Bytes } {
  if (!hasText(viewOf(file.bytes), 0, 'glTF')) {
    refuseWebPage(file, 'a glTF model');
    return { json: parseJSON(file.bytes, file.url, true) };
  }
  const chunks = readChunks(file);
  const json = chunks.get('JSON');
  if (!json) throw malformed(file.url, 'The GLB file has no JSON chunk. Export it again.');
  return { json: parseJSON(json, file.url, false), binary: chunks.get('BIN\0') };
}

function readChunks({ bytes, url }: Download): Map<string, Bytes> {
  const need = (length: number): void => {
    if (length <= bytes.length) return;
    const cause = `The file is cut off: it has ${bytes.length} bytes, and needs ${length}.`;
    throw malformed(url, `${cause} Copy or export it again.`);
  };
  need(GLB_HEADER);
  const view = viewOf(bytes);
  const version = view.getUint32(4, true);
  if (version !== 2) throw malformed(url, `This is a GLB file of version ${version}. Export it as glTF 2.0.`);
  const length = view.getUint32(8, true);
  need(length);

  // The JSON and the binary chunk come first, and others are to be ignored.
  const chunks = new Map<string, Bytes>();
  for (let chunk = 0, at = GLB_HEADER; chunk < 2 && at + CHUNK_HEADER <= length; chunk++) {
    const end = at + CHUNK_HEADER + view.getUint32(at, true);
    need(end);
    chunks.set(
      String.fromCharCode(...bytes.subarray(at + 4, at + 8)),
      bytes.subarray(at + CHUNK_HEADER, end),
    );
    at = end;
  }
  return chunks;
}

function parseJSON(bytes: Bytes, url: string, hasLines: boolean): unknown {
  if (bytes.length > LIMITS.jsonBytes)
    throw limitError(LIMITS.jsonBytes, 'bytes of JSON', { url }, 'Save it as .glb.');
  // Some exporters pad with zeros in place of spaces.
  const end = bytes.findLastIndex((byte) => byte !== 0) + 1;
  const text = new TextDecoder().decode(bytes.subarray(0, end)).trimEnd();
  if (text === '') throw malformed(url, 'The file is empty. Copy or export it again.');
  if (text.startsWith('version https://git-lfs')) {
    throw malformed(url, 'This is a Git LFS pointer, not the model itself. Run "git lfs pull".');
  }
  if (!/^\s*\{(?!\0)/.test(text)) {
    throw malformed(url, 'This is not a glTF model. Export it as .glb, or as .gltf in UTF-8.');
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { message } = cause as SyntaxError;
    const position = Number(/position (\d+)/.exec(message)?.[1]);
    const line = hasLines && position >= 0 ? text.slice(0, position).split('\n').length : undefined;
    const isCutOff = position >= text.length || (Number.isNaN(position) && !text.endsWith('}'));
    const fault = isCutOff ? 'The file is cut off in its JSON' : `The JSON is malformed (${message})`;
    throw new LoadError('LOAD_MALFORMED', `${fault}. Copy or export it again.`, { url, line }, { cause });
  }
}

function malformed(url: string, message: string): LoadError {
  return new LoadError('LOAD_MALFORMED', message, { url });
}
