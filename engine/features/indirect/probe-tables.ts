/*
 * The passes that fill a volume's probes. Each draws a tile of texels for every probe of a list.
 *
 *   place → trace → sight and direct      finds what a probe sees, and the light that comes straight from there
 *   gather → combine                      adds one more bounce, from the probes around what it saw
 *
 * The tables are integer textures, which every device can draw into, and which hold light of any brightness.
 */
import combine from '../../../shaders/indirect/combine.glsl';
import direct from '../../../shaders/indirect/direct.glsl';
import gather from '../../../shaders/indirect/gather.glsl';
import place from '../../../shaders/indirect/place.glsl';
import rays from '../../../shaders/indirect/rays.glsl';
import shadeHit from '../../../shaders/indirect/shade-hit.glsl';
import sight from '../../../shaders/indirect/sight.glsl';
import tileStage from '../../../shaders/indirect/tile-stage.glsl';
import tile from '../../../shaders/indirect/tile.glsl';
import traceRays from '../../../shaders/indirect/trace-rays.glsl';
import trace from '../../../shaders/indirect/trace.glsl';
import type { UintList } from '../../core/growable.js';
import type { Bindings } from '../../gpu/encoder.js';
import { REPLACE } from '../../gpu/state-cache.js';
import { GpuTexture } from '../../gpu/texture.js';
import { NO_VERTICES } from '../../gpu/vertex-array.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { RenderServices } from '../../render/view/feature.js';
import { addChunks } from '../../shader/chunks.js';
import { programFromChunks, type ShaderProgram } from '../../shader/shader.js';
import { PROBES } from './probe-grid.js';

addChunks({
  'indirect/combine.glsl': combine,
  'indirect/direct.glsl': direct,
  'indirect/gather.glsl': gather,
  'indirect/place.glsl': place,
  'indirect/rays.glsl': rays,
  'indirect/shade-hit.glsl': shadeHit,
  'indirect/sight.glsl': sight,
  'indirect/tile-stage.glsl': tileStage,
  'indirect/tile.glsl': tile,
  'indirect/trace-rays.glsl': traceRays,
  'indirect/trace.glsl': trace,
});

/** The most probes that one call may trace, and give another bounce. */
export const MOST_TRACED = 704;
export const MOST_BOUNCED = 5376;

/** Each tile's width and height, how many lie in a row, and the first row. indirect/layout.glsl has them too. */
const TILES = {
  sight: [9, 9, 128, 0],
  light: [2, 2, 512, 1143],
  direct: [4, 5, 128, 0],
  place: [4, 4, 32, 0],
  rays: [18, 20, 32, 0],
  gathered: [4, 2, 128, 0],
} as const;

type Tiling = (typeof TILES)[keyof typeof TILES];
const PASSES = ['place', 'trace-rays', 'sight', 'direct', 'gather', 'combine'] as const;

/** An engine's programs for those passes. */
class ProbePrograms extends Map<string, ShaderProgram> {
  constructor({ device }: RenderServices) {
    super(
      PASSES.map((name) => [
        name,
        programFromChunks(device, 'indirect/tile-stage.glsl', `indirect/${name}.glsl`),
      ]),
    );
  }
}

export class ProbeTables {
  /** What shading reads: each probe's sight, and its light. */
  readonly probes: GpuTexture;
  /** Each probe's direct light, and some of the points that it sees. */
  readonly #direct: GpuTexture;
  /** These hold one call's results, by the place in its list. */
  readonly #places: GpuTexture;
  readonly #rays: GpuTexture;
  readonly #gathered: GpuTexture;
  readonly #list: MirroredTable;
  readonly #services: RenderServices;
  readonly #programs: ProbePrograms;

  constructor(services: RenderServices) {
    const { device } = services;
    const tableOf = ([width, height, across, top]: Tiling, count: number, leastWidth = 0): GpuTexture =>
      new GpuTexture(device, {
        width: Math.max(width * across, leastWidth),
        height: top + height * Math.ceil(count / across),
        format: 'rgba32i',
      });
    this.#services = services;
    this.#programs = services.feature(ProbePrograms);
    this.probes = tableOf(TILES.light, PROBES, TILES.sight[0] * TILES.sight[2]);
    this.#direct = tableOf(TILES.direct, PROBES);
    this.#places = tableOf(TILES.place, MOST_TRACED);
    this.#rays = tableOf(TILES.rays, MOST_TRACED);
    this.#gathered = tableOf(TILES.gathered, MOST_BOUNCED);
    this.#list = new MirroredTable(device);
  }

  get isReady(): boolean {
    return [...this.#programs.values()].every(({ program }) => program.isReady);
  }

  /** Traces the first `tracedCount` probes of a list, and then gives them all another bounce. No pass may be open. */
  update(probes: UintList, tracedCount: number, scene: Bindings): void {
    const texels = Math.ceil(probes.length / 4);
    this.#list.reserve(texels);
    this.#list.ints.set(probes.used);
    this.#list.touch(0, texels);
    this.#list.upload();
    const bindings = {
      ...scene,
      scList: this.#list,
      scPlaces: this.#places,
      scRays: this.#rays,
      scDirect: this.#direct,
      scGathered: this.#gathered,
      scProbes: this.probes,
    };
    const draw = (name: (typeof PASSES)[number], to: GpuTexture, tiling: Tiling, count: number): void => {
      const isByProbe = to === this.probes || to === this.#direct;
      this.#services.encoder.pass(
        { color: [to], colorLoad: isByProbe ? 'load' : 'discard', bindings },
        (pass) => {
          pass.setPipeline(this.#programs.get(name)!.linked().pipeline(REPLACE, pass.formats, NO_VERTICES));
          pass.setUniforms({ scTiling: tiling, scTargetSize: [to.width, to.height], scIsByProbe: isByProbe });
          pass.draw('triangles', null, 6 * count);
        },
      );
    };
    if (tracedCount > 0) {
      draw('place', this.#places, TILES.place, tracedCount);
      draw('trace-rays', this.#rays, TILES.rays, tracedCount);
      draw('sight', this.probes, TILES.sight, tracedCount);
      draw('direct', this.#direct, TILES.direct, tracedCount);
    }
    draw('gather', this.#gathered, TILES.gathered, probes.length);
    draw('combine', this.probes, TILES.light, probes.length);
  }

  destroy(): void {
    for (const table of [this.probes, this.#direct, this.#places, this.#rays, this.#gathered, this.#list])
      table.destroy();
  }
}
