// Each of these is WebAssembly in a chunk of its own, which is fetched when a file first needs it.
import type { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { MeshoptTangents } from 'meshoptimizer/tangents';
import { LoadError } from '../../core/errors.js';
import type { Draco } from './draco-types.js';
import type { GLTFFile } from './gltf-file.js';

export function meshoptDecoder(
  file: GLTFFile,
  extension: string,
): Promise<typeof MeshoptDecoder | undefined> {
  return start(file, extension, async () => {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    return whenReady(MeshoptDecoder);
  });
}

export function tangentGenerator(file: GLTFFile): Promise<typeof MeshoptTangents | undefined> {
  return start(file, 'MikkTSpace tangents', async () => {
    const { MeshoptTangents } = await import('meshoptimizer/tangents');
    return whenReady(MeshoptTangents);
  });
}

/**
 * Each load has its own instance, so that its memory is freed with the load, and a damaged file cannot
 * corrupt the next.
 */
export function dracoDecoder(file: GLTFFile): Promise<Draco | undefined> {
  return start(file, 'KHR_draco_mesh_compression', async () => {
    const { createDecoderModule } = await import('draco3dgltf');
    return createDecoderModule();
  });
}

async function whenReady<T extends { supported: boolean; ready: Promise<void> }>(library: T): Promise<T> {
  if (!library.supported) throw new Error('there is no WebAssembly here');
  await library.ready;
  return library;
}

/** If a decoder cannot be loaded, that is an error if the file requires it, and otherwise a warning. */
function start<T>(file: GLTFFile, purpose: string, load: () => Promise<T>): Promise<T | undefined> {
  return file.once(purpose, () =>
    load().catch((cause: Error) => {
      const remedy =
        "Deploy every chunk of your bundle, and allow 'wasm-unsafe-eval' in a content security policy.";
      const message = `The code for ${purpose} could not be started (${cause.message}). ${remedy}`;
      if (file.json.extensionsRequired?.includes(purpose))
        throw new LoadError('LOAD_FAILED', message, file, { cause });
      file.warn(message);
      return undefined;
    }),
  );
}
