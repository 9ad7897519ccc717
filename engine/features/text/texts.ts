import fragmentStage from '../../../shaders/text/fragment-stage.glsl';
import tiles from '../../../shaders/text/tiles.glsl';
import vertexStage from '../../../shaders/text/vertex-stage.glsl';
import { EngineError } from '../../core/errors.js';
import { GpuCache } from '../../gpu/cache.js';
import { Affine } from '../../math/transform.enums.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { GroupKey } from '../../scene/node-group.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { addChunks } from '../../shader/chunks.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { QuadList } from '../transparency/quad-list.js';
import { QuadProgram } from '../transparency/quad-program.js';
import { drawOf } from '../transparency/unlit-node.js';
import { checkWebFonts, familiesOf } from './font.js';
import { EMS, GlyphAtlas } from './glyph-atlas.js';
import type { Text } from './text.js';

addChunks({
  'text/fragment-stage.glsl': fragmentStage,
  'text/tiles.glsl': tiles,
  'text/vertex-stage.glsl': vertexStage,
});

export const TEXTS = /* @__PURE__ */ new GroupKey<Text>();

/** A level of detail serves up to this many pixels for each of its texels. Beyond that its corners would look round. */
const MOST_MAGNIFICATION = 1.6;
/** The texels of the view's list that describe a text. Its tiles follow them. */
const TEXT_TEXELS = 5;

/** Draws text. Neighbours in the transparent order share a draw, whatever their fonts. */
export class Texts implements Feature {
  readonly #services: RenderServices;
  /** It has one entry, which is freed once no scene with text is drawn. */
  readonly #atlas: GpuCache<Texts, GlyphAtlas>;
  #program: QuadProgram | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
    this.#atlas = new GpuCache(services.collector, () => new GlyphAtlas(services));
  }

  extract(store: SceneStore): void {
    const texts = store.group(TEXTS).nodes;
    const { problems } = this.#services;
    for (const face of texts.length > 0 ? checkWebFonts() : []) {
      const [family] = familiesOf(face.family.toLowerCase());
      const user = texts.find(({ font }) => familiesOf(font.toLowerCase()).includes(family));
      if (!user || !problems.isFirstMention(face)) continue;
      const message = `${user}: the font ${face.family} could not be loaded, so another stands in. Check its URL and its file.`;
      problems.announce(new EngineError('LOAD_FAILED', message));
    }
  }

  prepare({ scene }: View): Promise<unknown> {
    return Promise.all(scene._store.group(TEXTS).nodes.map((text) => text._font.load(text.text)));
  }

  keepHeld(store: SceneStore): void {
    if (store.group(TEXTS).nodes.length > 0) this.#atlas.keep(this);
  }

  warmUp(warmUp: WarmUp): void {
    if (warmUp.store.group(TEXTS).nodes.length > 0)
      this.#startProgram().warmUp(warmUp, ['SC_WHOLE', 'SC_SLAB', 'SC_PEEL']);
  }

  planDraw(view: ViewPlan, texts: readonly Text[]): NodeDraw {
    const list = view.part(QuadList);
    const atlas = this.#atlas.use(this);
    for (const text of texts) {
      const { at, level } = describe(list, text, view);
      const tileCount = this.#addTiles(list, text, atlas, level);
      // Outlines are drawn first, so that none covers the letter before it.
      if (tileCount > 0) list.addItem(text.outline?.width ? 2 * tileCount : tileCount, at, tileCount, 0);
    }
    const bindings = { scList: list.table, scGlyphDistances: atlas.distances, scGlyphColors: atlas.colors };
    return drawOf(this.#startProgram(), list.endRun(), texts[0], bindings, this.#services.counters);
  }

  /** Appends a texel for each tile, and returns how many there are. */
  #addTiles(list: QuadList, text: Text, atlas: GlyphAtlas, level: number): number {
    const { pieces, places } = text._layout;
    let count = 0;
    for (let index = 0; index < pieces.length; index++) {
      const glyph = atlas.glyphOf(pieces[index], level);
      if (!glyph) {
        const message =
          'Text: one frame shows more different letters and words than the glyph store holds. Show fewer at once.';
        this.#services.problems.report(atlas, new EngineError('LIMIT_EXCEEDED', message));
        continue;
      }
      const { cells, tiles } = glyph;
      let at = list.allocate(cells.length);
      const { floats, ints } = list.table;
      for (let tile = 0; tile < cells.length; tile++, at += 4) {
        floats[at] = places[2 * index] + tiles[3 * tile];
        floats[at + 1] = places[2 * index + 1] + tiles[3 * tile + 1];
        ints[at + 2] = cells[tile];
        ints[at + 3] = tiles[3 * tile + 2];
      }
      count += cells.length;
    }
    return count;
  }

  #startProgram(): QuadProgram {
    return (this.#program ??= new QuadProgram(
      this.#services.device,
      'text/vertex-stage.glsl',
      'text/fragment-stage.glsl',
    ));
  }
}

/** Appends a text's place and look, as text/vertex-stage.glsl reads them. Returns their first word, and the level of detail that it needs. */
function describe(
  list: QuadList,
  text: Text,
  { store, camera, sceneArea }: ViewPlan,
): { at: number; level: number } {
  const at = list.allocate(TEXT_TEXELS);
  const { floats } = list.table;
  const { _slot: slot, size, outline, faceCamera } = text;
  const world = store.worldOf(slot);
  const from = Affine.Size * slot;
  let longestEm = 0;
  for (let axis = 0; axis < 2; axis++) {
    const own = from + 3 * axis;
    const scale = Math.sqrt(world[own] ** 2 + world[own + 1] ** 2 + world[own + 2] ** 2);
    for (let i = 0; i < 3; i++)
      floats[at + 4 * axis + i] = size * (faceCamera ? scale * camera.axes[3 * axis + i] : world[own + i]);
    longestEm = Math.max(longestEm, size * scale);
  }
  floats[at + 3] = outline?.width ?? 0;
  floats[at + 7] = text.fog ? 1 : 0;
  for (let i = 0; i < 3; i++) floats[at + 8 + i] = world[from + Affine.Translation + i] - camera.position[i];
  floats.set(text.color, at + 12);
  floats[at + 15] = text.opacity;
  floats.set(outline?.color ?? text.color, at + 16);

  const { spheres } = store.octree;
  const depth = camera.depthOf(spheres[4 * slot], spheres[4 * slot + 1], spheres[4 * slot + 2]);
  const nearest = camera.orthographic
    ? 1
    : Math.max(faceCamera ? depth : depth - spheres[4 * slot + 3], 0.6 * depth, camera.near);
  const pixels = (longestEm * sceneArea.height) / (2 * camera.halfHeight * nearest);
  const level = EMS.findIndex((em) => pixels <= MOST_MAGNIFICATION * em);
  return { at, level: level < 0 ? EMS.length - 1 : level };
}
