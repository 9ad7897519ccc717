import type { Geometry } from '../../resources/geometry.js';
import { StandardMaterial, type StandardMaterialOptions } from '../../features/lighting/standard-material.js';
import { UnlitMaterial } from '../../resources/unlit-material.js';
import { Mesh } from '../../scene/mesh.js';
import { LIMITS } from '../limits.js';
import type { LoadOptions } from '../load-options.js';
import { LoadSession } from '../load-session.js';
import { Model } from '../model.js';
import { signatureOf } from '../mtl/exporters.js';
import { loadDefinitions, type Definition } from '../mtl/load-libraries.js';
import { TextureStore } from '../mtl/texture-store.js';
import { materialOptions, placingOf } from '../mtl/to-material.js';
import { fileName, requestURL } from '../urls.js';
import { GeometryBuilder } from './build-geometry.js';
import { buildTree, groupBy } from './build-tree.js';
import { generateNormals } from './generate-normals.js';
import type { Part } from './obj-data.js';
import { parseOBJ } from './parse-obj.js';
import { tileWidth } from './tile-width.js';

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
  const file = await session.download(requestURL(url), LIMITS.modelBytes);
  const name = fileName(file.url);
  const data = parseOBJ(file.bytes, file.url);
  for (const warning of data.warnings) session.warnings.add(`${name || 'The model'}, ${warning}`);
  generateNormals(data);

  const uses = [...groupBy(data.parts, (part) => part.material)];
  const names = uses.map(([material]) => material);
  const definitions = await loadDefinitions(
    session,
    { url: file.base, path: name, signature: signatureOf(file.bytes) },
    [...data.libraries],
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

  const builder = new GeometryBuilder(data);
  const meshes = new Map<Part, Mesh>();
  uses.forEach(([material, parts], use) => {
    const placing = checkedPlacing(definitions.get(material), session);
    const geometries = parts.map((part) => builder.build(part, placing));
    meshesOf(geometries, looks[use], builder.origin).forEach((mesh, i) => meshes.set(parts[i], mesh));
  });

  const model = new Model({ name, warnings: [...session.warnings] });
  buildTree(
    model,
    data.parts.map((part) => ({ part, mesh: meshes.get(part)! })),
  );
  return model;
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
