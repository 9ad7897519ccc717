import type { Device } from '../../gpu/device.js';
import type { Geometry } from '../../resources/geometry.js';
import type { Collectable, Collector } from './collector.js';
import {
  ATTRIBUTES,
  layoutOf,
  PAGE_VERTICES,
  VertexPage,
  type Placement,
} from '../gpu-scene/vertex-pages.js';

/** A larger geometry gains little from sharing, and would leave much of a page unused. */
const MOST_SHARED_VERTICES = PAGE_VERTICES / 4;
/** A driver may copy a whole buffer to change part of it, so a geometry that is edited so often moves out. */
const RESTLESS_EDITS = 16;
/** Packing sends a page again, so small holes wait until geometries have stopped coming and going. */
const SWEEPS_TO_SETTLE = 4;

/** Finds a page for each geometry that is too large for the corner pool. */
export class VertexPages implements Collectable {
  readonly #device: Device;
  /** By lane. Lane 0 stands for all the pages that are not shared. */
  readonly #shared: (VertexPage | null)[] = [null];
  readonly #waiting = new Set<VertexPage>();

  constructor(device: Device, collector: Collector) {
    this.#device = device;
    collector.watch(this);
    // What a geometry may lack: no normal or tangent, UV (0, 0), white.
    ATTRIBUTES.forEach((name, location) => {
      const value = name === 'colors' ? 1 : 0;
      device.setAttributeDefault(location, value, value, value, value);
    });
  }

  /** Every page's lane is below this. */
  get laneCount(): number {
    return this.#shared.length;
  }

  add(geometry: Geometry): Placement {
    const page = canShare(geometry)
      ? this.#sharedPageFor(geometry)
      : new VertexPage(this.#device, geometry, 0);
    this.#waiting.add(page);
    const placement = { page, geometry, firstVertex: 0, firstIndex: 0, isUploaded: false, edits: 0 };
    page.add(placement);
    return placement;
  }

  /** Sends all that has been added, so that each page grows once. */
  upload(): void {
    if (this.#waiting.size === 0) return;
    for (const page of this.#waiting) page.upload();
    this.#waiting.clear();
  }

  /** It runs between frames, when geometries may be moved. */
  freeIdle(): void {
    for (let lane = 1; lane < this.#shared.length; lane++) {
      const page = this.#shared[lane];
      if (!page) continue;
      if (page.wasEdited) this.#moveOutRestless(page);
      const toleratedHoles = ++page.quietSweeps < SWEEPS_TO_SETTLE ? 0.5 : 0;
      if (page.isEmpty) this.#shared[lane] = null;
      else if (page.holes > toleratedHoles) page.pack();
    }
  }

  #moveOutRestless(page: VertexPage): void {
    page.wasEdited = false;
    for (const placement of page.placements) {
      if (placement.edits < RESTLESS_EDITS) continue;
      page.remove(placement);
      new VertexPage(this.#device, placement.geometry, 0).add(placement);
      placement.page.upload();
    }
  }

  #sharedPageFor(geometry: Geometry): VertexPage {
    const layout = layoutOf(geometry);
    const fitting = this.#shared.find(
      (page) =>
        page &&
        page.vertexEnd + geometry.vertexCount <= PAGE_VERTICES &&
        page.layout.every((size, location) => size === layout[location]),
    );
    if (fitting) return fitting;
    const free = this.#shared.indexOf(null, 1);
    const lane = free < 0 ? this.#shared.length : free;
    return (this.#shared[lane] = new VertexPage(this.#device, geometry, lane));
  }
}

/** Morphs are found by the vertex's number, which must then start at 0. */
function canShare({ indices, mode, morphTargets, vertexCount }: Geometry): boolean {
  return (
    !!indices && mode === 'triangles' && morphTargets.length === 0 && vertexCount <= MOST_SHARED_VERTICES
  );
}
