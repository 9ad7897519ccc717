import { LoadError } from '../../core/errors.js';
import { LIMITS } from '../limits.js';
import { refuseWebPage, type Download } from '../load-session.js';
import type { Bytes } from './container.js';
import { meshoptDecoder } from './decoders.js';
import type { GLTFFile } from './gltf-file.js';
import { readURI } from './uris.js';

interface Range {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

/** The bytes of a buffer view, decompressed. Only the buffers that are asked for are fetched. */
export function readView(file: GLTFFile, index: number): Promise<Bytes> {
  const where = `bufferViews[${index}]`;
  return file.once(where, async () => {
    const view = file.json.bufferViews![index];
    const extension = view.extensions?.KHR_meshopt_compression
      ? 'KHR_meshopt_compression'
      : 'EXT_meshopt_compression';
    const packed = view.extensions?.[extension];
    const decoder = packed && (await meshoptDecoder(file, extension));
    if (!packed || !decoder) return readRange(file, view, where);

    const { count, byteStride, mode, filter } = packed;
    if (!isMeshoptLayout(mode, byteStride, count, filter)) {
      throw file.fault(`${where} has a meshopt mode, filter, stride and count that do not go together`);
    }
    file.spend('unpackedBytes', count * byteStride);
    const source = await readRange(file, packed, where);
    const bytes = new Uint8Array(count * byteStride);
    try {
      decoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    } catch (cause) {
      throw file.fault(`The meshopt data of ${where} is damaged`, undefined, { cause });
    }
    return bytes;
  });
}

/** The meshopt decoder does not validate these, and all loads share its memory. */
function isMeshoptLayout(mode: string, stride: number, count: number, filter = 'NONE'): boolean {
  if (mode !== 'ATTRIBUTES') {
    const isWhole = mode === 'INDICES' || (mode === 'TRIANGLES' && count % 3 === 0);
    return isWhole && filter === 'NONE' && (stride === 2 || stride === 4);
  }
  if (filter === 'OCTAHEDRAL' || filter === 'COLOR') return stride === 4 || stride === 8;
  if (filter === 'QUATERNION') return stride === 8;
  return (filter === 'NONE' || filter === 'EXPONENTIAL') && stride > 0 && stride <= 256 && stride % 4 === 0;
}

async function readRange(file: GLTFFile, range: Range, where: string): Promise<Bytes> {
  const { buffer, byteOffset = 0, byteLength } = range;
  const bytes = await file.once(`buffers[${buffer}]`, () => readBuffer(file, buffer));
  const end = byteOffset + byteLength;
  if (end <= bytes.length) return bytes.subarray(byteOffset, end);
  throw file.fault(`${where} is out of range: it ends at byte ${end} of a buffer of ${bytes.length}`);
}

async function readBuffer(file: GLTFFile, index: number): Promise<Bytes> {
  const where = `buffers[${index}]`;
  const { uri, byteLength } = file.json.buffers![index];
  if (uri === undefined) {
    if (index === 0 && file.binary) return file.binary;
    throw file.fault(`${where} has no data: neither a uri nor a GLB file's binary chunk`);
  }
  file.spend('unpackedBytes', byteLength);
  try {
    return await readURI(file, { uri, where, limit: LIMITS.modelBytes }, (data) => whole(data, byteLength));
  } catch (cause) {
    if (!(cause instanceof LoadError)) throw cause;
    throw new LoadError(cause.code, `Its data could not be read. ${cause.message}`, file, { cause });
  }
}

function whole(download: Download, byteLength: number): Bytes {
  const { bytes, url } = download;
  // One binary file in 256 starts with "<", so that alone does not prove that it is a web page.
  const start = new TextDecoder().decode(bytes.slice(0, 256));
  if (/^\s*<(!doctype|html|head|body|\?xml)/i.test(start)) refuseWebPage(download, "a model's data");
  if (bytes.length >= byteLength) return bytes;
  const cause = `The data is cut off: it has ${bytes.length} bytes, and needs ${byteLength}.`;
  throw new LoadError('LOAD_MALFORMED', `${cause} Copy or export it again.`, { url });
}
