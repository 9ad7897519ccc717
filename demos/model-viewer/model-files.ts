import { fetchFromFiles, type LoadOptions } from 'scengine-ts';
import type { Files } from './files.js';

/** A name that starts with a dot is a system's own record, such as macOS's `._ship.obj`. */
const HIDDEN = /(^|\/)\.[^/]*$/;
const MODEL = /\.(glb|gltf|obj)$/i;

/** The way to the files for one load, and the names of those that it asked for in vain. */
export interface FileSource {
  fetch: NonNullable<LoadOptions['fetch']>;
  missing: Set<string>;
}

/** The files that came with the last model, and those given since to complete it. */
export class ModelFiles {
  /** The paths of the models among them. */
  models: string[] = [];
  /** The newest first, so that a file that is given again replaces the old one. */
  #batches: Files[] = [];
  /** The files that came with no model, and that no model has asked for. */
  readonly #unused: Files = new Map();

  get unused(): string[] {
    return [...this.#unused.keys()].map(nameOf);
  }

  /** Returns whether there is a model among the files. It then takes the place of the last. */
  add(given: Files): boolean {
    const files = new Map([...given].filter(([path]) => !HIDDEN.test(path)));
    const models = [...files.keys()].filter((path) => MODEL.test(path)).sort();
    if (models.length === 0) {
      this.#batches.unshift(files);
      for (const [path, file] of files) this.#unused.set(path, file);
      return false;
    }
    // Many models call their data scene.bin, so a new one must not get the files of the last.
    this.#batches = [files, new Map(this.#unused)];
    this.#unused.clear();
    this.models = models;
    return true;
  }

  source(): FileSource {
    const fetches = this.#batches.map((files) => fetchFromFiles(files));
    const missing = new Set<string>();
    const fetch: FileSource['fetch'] = async (url, init) => {
      const [path] = url.split('?');
      const name = nameOf(readable(path));
      for (const fetchFromBatch of fetches) {
        const response = await fetchFromBatch(path, init);
        if (!response.ok) continue;
        this.#markUsed(name);
        missing.delete(readable(name));
        return response;
      }
      // A loader tries a name both with and without its escapes.
      missing.add(readable(name));
      return new Response(null, { status: 404 });
    };
    return { fetch, missing };
  }

  #markUsed(name: string): void {
    for (const path of this.#unused.keys()) {
      if (nameOf(path).normalize().toLowerCase() === name.normalize().toLowerCase())
        this.#unused.delete(path);
    }
  }
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function urlOf(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

/** Undoes the escapes of URLs in a text. What only looks like one stays. */
export function readable(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
