import { yieldIfBusy } from '../../core/tasks.js';
import { LIMITS } from '../limits.js';
import type { LoadOptions } from '../load-options.js';
import { LoadSession, type Download } from '../load-session.js';
import { Model } from '../model.js';
import { requestURL } from '../urls.js';
import { loadAnimations } from './animations.js';
import { GLTFFile } from './gltf-file.js';
import { loadNodes } from './nodes.js';
import { loadSkins } from './skins.js';
import { annotate } from './user-data.js';

/**
 * Loads the default scene of a glTF 2.0 file, .gltf or .glb, with its animations. Draco, meshopt and KTX2 need no
 * set-up. A texture that cannot be loaded, or an optional extension that the engine lacks, is listed in the
 * model's `warnings`.
 *
 * @example
 * const fox = scene.add(await loadGLTF('models/fox.glb'));
 * const player = new AnimationPlayer(fox).play('Walk');
 * @throws A {@link LoadError}: `LOAD_FAILED` if the file or a buffer of it cannot be fetched, `LOAD_MALFORMED` if
 * it is damaged or requires an extension that the engine lacks, or `LIMIT_EXCEEDED`, as past 1 GiB.
 * @category Loading
 */
export async function loadGLTF(url: string | URL, options: LoadOptions = {}): Promise<Model> {
  const session = new LoadSession('loadGLTF', url, options);
  return modelFromGLTF(await session.download(requestURL(url), LIMITS.modelBytes), session);
}

export function modelFromGLTF(download: Download, session: LoadSession): Promise<Model> {
  return session.untilAborted(async () => {
    await yieldIfBusy();
    const file = new GLTFFile(session, download);
    const model = new Model({ name: file.place.path });
    const { asset, scenes, scene = 0, extensions, extras } = file.json;
    annotate(file, model, { extras }, asset, scenes?.[scene]);
    model._variants = variantNames(extensions?.KHR_materials_variants?.variants ?? []);
    const built = await loadNodes(file, model);
    if (built.size === 0) file.warn('Its scene is empty. Export it again with its objects selected.');
    await loadSkins(file, built);
    for (const clip of await loadAnimations(file, built)) model.animations.push(clip);
    // Files arrive in any order, and the list should not depend on it.
    for (const warning of [...session.warnings].sort()) model.warnings.push(warning);
    return model;
  });
}

/** A variant is chosen by its name, so each gets one of its own. */
function variantNames(variants: readonly { name?: string }[]): string[] {
  const names = new Set<string>();
  for (const [index, variant] of variants.entries()) {
    let name = variant.name || `Variant ${index}`;
    while (names.has(name)) name += ` ${index}`;
    names.add(name);
  }
  return [...names];
}
