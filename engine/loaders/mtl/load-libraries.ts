import { LoadError } from '../../core/errors.js';
import { LIMITS } from '../limits.js';
import { refuseWebPage, type LoadSession } from '../load-session.js';
import { fileName } from '../urls.js';
import { looseName } from './names.js';
import { parseMTL, type MtlMaterial } from './parse-mtl.js';
import { loadReferenced, type Place } from '../references.js';

const MOST_WARNINGS = 10;

/** A material, and the MTL file that its textures' paths start from. */
export interface Definition {
  mtl: MtlMaterial;
  file: Place;
}

/** Loads a model's MTL files and finds the materials of the given names. What is missing becomes a warning. */
export async function loadDefinitions(
  session: LoadSession,
  model: Place & { signature: string },
  libraries: string[],
  names: string[],
): Promise<Map<string, Definition>> {
  const outcome = 'Its materials are not used.';
  const load = (written: string): Promise<Definition[] | undefined> =>
    loadReferenced(session, { written, from: model, outcome }, (place) =>
      loadLibrary(session, place, model.signature),
    );
  const loaded = await Promise.all(libraries.map(load));
  const definitions = loaded.flatMap((library) => library ?? []);

  // Where two materials have the same name, the first wins.
  definitions.reverse();
  const exact = new Map(definitions.map((definition) => [definition.mtl.name, definition]));
  const loose = new Map(definitions.map((definition) => [looseName(definition.mtl.name), definition]));
  const found = new Map<string, Definition>();
  const missing: string[] = [];
  for (const name of names) {
    const definition = exact.get(name) ?? loose.get(looseName(name));
    if (definition) found.set(name, definition);
    // Blender writes `(null)` and `None` for faces with no material.
    else if (!/^(|\(null\)|None)$/.test(name)) missing.push(JSON.stringify(name));
  }
  if (missing.length > 0 && !loaded.includes(undefined)) {
    const list = missing.slice(0, MOST_WARNINGS).join(', ') + (missing.length > MOST_WARNINGS ? '…' : '');
    const remedy = 'Name the right MTL file with mtllib. Those faces are plain white.';
    session.warnings.add(
      `${fileName(model.url) || 'The model'}: No material is defined for ${list}. ${remedy}`,
    );
  }
  return found;
}

async function loadLibrary(
  session: LoadSession,
  { url, path }: Place,
  objSignature: string,
): Promise<Definition[]> {
  const download = await session.download(url, LIMITS.materialBytes);
  refuseWebPage(download, 'an MTL file');
  let reports = 0;
  const materials = parseMTL(new TextDecoder().decode(download.bytes), objSignature, (line, message) => {
    if (reports++ < MOST_WARNINGS) session.warnings.add(`${path}, line ${line}: ${message}`);
  });
  if (materials.length === 0 && download.bytes.includes(0)) {
    throw new LoadError('LOAD_MALFORMED', 'This is not MTL text. Save it as UTF-8, not UTF-16.', { url });
  }
  const file = { url: download.base, path };
  return materials.map((mtl) => ({ mtl, file }));
}
