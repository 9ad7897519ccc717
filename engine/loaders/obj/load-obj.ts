import { WorkerJob } from '../../core/jobs.js';
import { yieldIfBusy } from '../../core/tasks.js';
import { Geometry } from '../../resources/geometry.js';
import { StandardMaterial, type StandardMaterialOptions } from '../../features/lighting/standard-material.js';
import { UnlitMaterial } from '../../resources/unlit-material.js';
import { Mesh } from '../../scene/mesh.js';
import { LIMITS } from '../limits.js';
import type { LoadOptions } from '../load-options.js';
import { LoadSession, type Download } from '../load-session.js';
import { Model } from '../model.js';
import { signatureOf } from '../mtl/exporters.js';
import { loadDefinitions, type Definition } from '../mtl/load-libraries.js';
import { TextureStore } from '../mtl/texture-store.js';
import { materialOptions, placingOf } from '../mtl/to-material.js';
import { fileName, requestURL } from '../urls.js';
import { buildTree, groupBy } from './build-tree.js';
import readOBJ, { type ObjContents, type ObjPart } from './read-obj.job.js';
import { tileWidth } from './tile-width.js';

/** A smaller file is read in less time than a worker takes to start. */
const LEAST_BYTES_FOR_WORKER = 2 ** 20;
const LARGEST_UV = 1e30;
const worker = /* @__PURE__ */ new WorkerJob<Download, ObjContents>(
  () => import('./read-obj.job.js?worker-script'),
);

/**
 * Loads a Wavefront OBJ file with its MTL files and textures. Objects and groups become named nodes. A
 * material or texture that cannot be loaded is left out and listed in the model's `warnings`.
 *
 * @example
 * const ship = scene.add(await loadOBJ('models/ship.obj'));
 * for (const warning of ship.warnings) console.warn(warning);
 * @throws A {@link LoadError}: `LOAD_FAILED` if the OBJ file cannot be fetched, `LOAD_MALFORMED` with the `line`
 * at fault, or `LIMIT_EXCEEDED`, as past 1 GiB or 20 million vertices.
 * @category Loading
 */
export async function loadOBJ(url: string | URL, options: LoadOptions = {}): Promise<Model> {
  const session = new LoadSession('loadOBJ', url, options);
  return modelFromOBJ(await session.download(requestURL(url), LIMITS.modelBytes), session);
}

export async function modelFromOBJ(file: Download, session: LoadSession): Promise<Model> {
  const name = fileName(file.url);
  const isLarge = file.bytes.length >= LEAST_BYTES_FOR_WORKER;
  const data = (isLarge && (await worker.run(file, session.signal))) || readOBJ(file);
  for (const warning of data.warnings) session.warnings.add(`${name || 'The model'}, ${warning}`);

  const uses = [...groupBy(data.parts, (part) => part.material)];
  const names = uses.map(([material]) => material);
  const definitions = await loadDefinitions(
    session,
    { url: file.base, path: name, signature: signatureOf(file.bytes) },
    data.libraries,
    names,
  );
  const store = new TextureStore(session);
  const looks = await Promise.all(
    names.map((material) => {
      const definition = definitions.get(material);
      return definition ? materialOptions(definition, store) : { name: material };
    }),
  );
  session.throwIfAborted();

  const meshes = new Map<ObjPart, Mesh>();
  for (const [use, [material, parts]] of uses.entries()) {
    const placing = checkedPlacing(definitions.get(material), session);
    const geometries: Geometry[] = [];
    for (const part of parts) {
      await yieldIfBusy();
      geometries.push(geometryOf(part, placing));
    }
    meshesOf(geometries, looks[use], data.origin).forEach((mesh, i) => meshes.set(parts[i], mesh));
  }
  session.throwIfAborted();

  const model = new Model({ name, warnings: [...session.warnings] });
  buildTree(
    model,
    data.parts.map((part) => ({ part, mesh: meshes.get(part)! })),
  );
  return model;
}

/** `placing` is the map whose offset and scale go into the UVs. */
function geometryOf(
  { object, group, mode, arrays }: ObjPart,
  placing: ReturnType<typeof checkedPlacing>,
): Geometry {
  const { offset, scale } = placing ?? { offset: { u: 0, v: 0 }, scale: { u: 1, v: 1 } };
  const { uvs } = arrays;
  for (let at = 0; uvs && at < uvs.length; at += 2) {
    const u = uvs[at] * scale.u + offset.u;
    const v = uvs[at + 1] * scale.v + offset.v;
    // Exporters write NaN for faces that were never unwrapped.
    const isUsable = Math.abs(u) + Math.abs(v) < LARGEST_UV;
    uvs[at] = isUsable ? u : 0;
    // OBJ counts v from the bottom of the image.
    uvs[at + 1] = isUsable ? 1 - v : 0;
  }
  return new Geometry({ name: group || object, mode, ...arrays });
}

function checkedPlacing(
  definition: Definition | undefined,
  session: LoadSession,
): ReturnType<typeof placingOf>['placing'] {
  if (!definition) return undefined;
  const { placing, others } = placingOf(definition.mtl);
  for (const { filename } of others) {
    const cause = `In material "${definition.mtl.name}", ${filename} gets the -o and -s of ${placing!.filename}.`;
    session.warnings.add(`${definition.file.path}: ${cause} Give all maps of a material the same ones.`);
  }
  return placing;
}

/** The meshes of one material. Lines and points have no surface to light, so they take just its colour. */
function meshesOf(geometries: Geometry[], look: StandardMaterialOptions, position: number[]): Mesh[] {
  const lit = new StandardMaterial(look);
  if (lit.bumpMap) lit.bumpScale *= tileWidth(geometries.filter(({ mode }) => mode === 'triangles'));
  const unlit = new UnlitMaterial({ name: lit.name, color: lit.color, opacity: lit.opacity });
  return geometries.map(
    (geometry) => new Mesh(geometry, geometry.mode === 'triangles' ? lit : unlit, { position }),
  );
}
