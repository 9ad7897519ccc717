/*
 * A frame graph (O'Donnell 2017). Passes are added in the order in which they will run, and declare the handles that
 * they read and write. From that the graph culls the passes whose results nothing needs, gives each transient image
 * memory from its first use to its last, and chooses load and store actions.
 */
import { misuse } from '../core/errors.js';
import type {
  Bindings,
  Encoder,
  LoadAction,
  PassDescriptor,
  RenderPass,
  StoreAction,
} from '../gpu/encoder.js';
import type { Format } from '../gpu/formats.js';
import type { GpuImage, ImageDescriptor } from '../gpu/texture.js';
import type { Size } from '../math/rectangle.js';
import type { ImagePool } from './image-pool.js';

/** Stands for a resource while a frame is planned. Only a running pass that has declared it can reach the resource. */
export class Handle<T> {
  readonly graph: FrameGraph;
  /** Whether the resource outlives the graph, so that a pass that writes it is never culled. */
  readonly isImported: boolean;
  /** Whether a pass that writes it has been added. */
  isWritten = false;
  /** The graph alone sets these: the resource, the last pass that needs it, and whether the running pass has declared it. */
  _resource: T | undefined;
  _lastUse: GraphPass | null = null;
  _isDeclared = false;

  constructor(graph: FrameGraph, imported?: T) {
    this.graph = graph;
    this.isImported = imported !== undefined;
    this._resource = imported;
  }

  get resource(): T {
    if (!this._isDeclared) throw misuse('a pass uses a handle that it has not declared');
    return this._resource!;
  }
}

/** Its resource is `null` for the canvas. */
export class ImageHandle extends Handle<GpuImage | null> implements ImageDescriptor {
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  readonly samples: number;
  readonly isCanvas: boolean;

  constructor(
    graph: FrameGraph,
    { width, height, format, samples = 1 }: ImageDescriptor,
    imported?: GpuImage | null,
  ) {
    super(graph, imported);
    this.width = width;
    this.height = height;
    this.format = format;
    this.samples = samples;
    this.isCanvas = imported === null;
  }
}

/** The images that a pass draws into, and the part of them. */
export interface PassTarget extends Pick<PassDescriptor, 'layer' | 'viewport' | 'scissor' | 'isWarmUp'> {
  readonly color?: readonly ImageHandle[];
  readonly depth?: ImageHandle;
}

export interface GraphPass extends PassTarget {
  /** Its name in `engine.stats.passes`. */
  readonly name: string;
  /** What its shaders read. The handles among them count as read. */
  readonly bindings?: Bindings;
  /** Other handles that it reads or writes. */
  readonly reads?: readonly Handle<unknown>[];
  readonly writes?: readonly Handle<unknown>[];
  /** Keeps it from being culled, though nothing reads what it writes. That is implied if it writes no handle at all. */
  readonly hasSideEffects?: boolean;
  /** Without these, the attachments keep what earlier passes drew. */
  readonly clearColor?: readonly number[];
  readonly clearDepth?: boolean;
  /** A pass that resolves is the last that needs its depth. */
  readonly resolveTo?: ImageHandle;
  /** Work that cannot be done in an open render pass, such as uploads and copies. It comes before `draw`. */
  run?(encoder: Encoder): void;
  /** Draws into the attachments. */
  draw?(pass: RenderPass): void;
}

interface PassNode {
  readonly pass: GraphPass;
  /** What it writes, then what it only reads. */
  readonly handles: Handle<unknown>[];
  readonly writeCount: number;
}

/** `fresh` lists the handles that the pass is the first to use. */
type PassVisitor = (pass: GraphPass, fresh: readonly Handle<unknown>[]) => void;

export class FrameGraph {
  /**
   * Set if the graph ended before every pass had run. Anything cached on the assumption that it would run
   * must be redone.
   */
  wasDropped = false;
  readonly #pool: ImagePool;
  #nodes: PassNode[] = [];
  /** The handles that {@link flush} has left with their resources. */
  readonly #flushed: Handle<unknown>[] = [];

  constructor(pool: ImagePool) {
    this.#pool = pool;
  }

  /** Every pass that has been added, culled or not. */
  get passes(): GraphPass[] {
    return this.#nodes.map(({ pass }) => pass);
  }

  /** A transient image. Its contents are undefined until a pass writes them. */
  createImage(descriptor: ImageDescriptor): ImageHandle {
    return new ImageHandle(this, descriptor);
  }

  importImage(image: GpuImage): ImageHandle {
    return new ImageHandle(this, image, image);
  }

  importCanvas({ width, height }: Size): ImageHandle {
    return new ImageHandle(this, { width, height, format: 'rgba8' }, null);
  }

  /** For a buffer, or whatever else one pass fills for another. */
  import<T extends object>(resource: T): Handle<T> {
    return new Handle(this, resource);
  }

  addPass(pass: GraphPass): void {
    const { name, color = [], depth, resolveTo, bindings, reads = [], writes = [] } = pass;
    const handles = [...color, ...writes];
    if (depth) handles.push(depth);
    if (resolveTo) handles.push(resolveTo);
    const writeCount = handles.length;
    for (const sampler in bindings) {
      const bound = bindings[sampler];
      if (!(bound instanceof ImageHandle)) continue;
      if (color.includes(bound) || bound === depth)
        throw misuse(`the pass "${name}" samples its own attachment`);
      handles.push(bound);
    }
    handles.push(...reads);
    if (handles.some(({ graph }) => graph !== this))
      throw misuse(`the pass "${name}" has a handle of another frame`);
    for (let i = 0; i < writeCount; i++) handles[i].isWritten = true;
    this.#nodes.push({ pass, handles, writeCount });
  }

  /** Runs the passes that are needed, and tells `onPass` before each. That ends the graph. */
  execute(encoder: Encoder, onPass?: (name: string) => void): void {
    this.#finish(runnerOf(encoder, onPass));
  }

  /**
   * Runs the passes that have been added so far, and leaves the graph open. No pass is culled and no image is released,
   * since passes that are yet to be added may need them.
   */
  flush(encoder: Encoder, onPass?: (name: string) => void): void {
    for (const { handles } of this.#nodes) this.#flushed.push(...handles);
    this.#walk(this.#nodes, runnerOf(encoder, onPass));
  }

  /** Allocates in the pool all the images that {@link execute} would need, and runs nothing. That ends the graph. */
  allocate(): void {
    this.wasDropped = true;
    this.#finish(() => {});
  }

  #finish(visit: PassVisitor): void {
    const nodes = this.#cull();
    for (const handle of this.#flushed.splice(0)) if (!handle._lastUse) this.#release(handle);
    this.#walk(nodes, visit);
  }

  /** Visits each pass while its handles have resources. */
  #walk(nodes: PassNode[], visit: PassVisitor): void {
    this.#nodes = [];
    let done = 0;
    try {
      for (; done < nodes.length; done++) {
        const { pass, handles } = nodes[done];
        const fresh: Handle<unknown>[] = [];
        for (const handle of handles) {
          handle._isDeclared = true;
          if (handle._resource !== undefined) continue;
          handle._resource = this.#pool.acquire(handle as ImageHandle);
          fresh.push(handle);
        }
        visit(pass, fresh);
        this.#leave(nodes[done]);
      }
    } finally {
      this.wasDropped ||= done < nodes.length;
      for (; done < nodes.length; done++) this.#leave(nodes[done]);
    }
  }

  /** Walks the passes backwards, so that each is visited after every pass that could read its results. */
  #cull(): PassNode[] {
    const needed: PassNode[] = [];
    for (let index = this.#nodes.length - 1; index >= 0; index--) {
      const { pass, handles, writeCount } = this.#nodes[index];
      let isNeeded = writeCount === 0 || !!pass.hasSideEffects;
      for (let i = 0; i < writeCount; i++) isNeeded ||= handles[i].isImported || !!handles[i]._lastUse;
      if (!isNeeded) continue;
      for (const handle of handles) handle._lastUse ??= pass;
      needed.push(this.#nodes[index]);
    }
    return needed.reverse();
  }

  /** Returns to the pool the images that no later pass uses. */
  #leave({ pass, handles }: PassNode): void {
    for (const handle of handles) {
      handle._isDeclared = false;
      if (handle._lastUse === pass) this.#release(handle);
    }
  }

  #release(handle: Handle<unknown>): void {
    if (!handle.isImported && handle._resource) this.#pool.release(handle._resource as GpuImage);
    handle._resource = undefined;
    handle._lastUse = null;
  }
}

function runnerOf(encoder: Encoder, onPass?: (name: string) => void): PassVisitor {
  return (pass, fresh) => {
    onPass?.(pass.name);
    pass.run?.(encoder);
    if (pass.color || pass.depth) encoder.pass(describePass(pass, fresh), pass.draw);
  };
}

function describePass(pass: GraphPass, fresh: readonly Handle<unknown>[]): PassDescriptor {
  const { color = [], depth, clearColor, clearDepth } = pass;
  const load = (images: readonly ImageHandle[]): LoadAction =>
    images.every((image) => fresh.includes(image)) ? 'discard' : 'load';
  const store = (images: readonly ImageHandle[]): StoreAction =>
    images.every((image) => !image.isImported && image._lastUse === pass) ? 'discard' : 'store';
  return {
    color: color.map((image) => image.resource),
    depth: depth?.resource,
    resolveTo: pass.resolveTo?.resource,
    colorLoad: clearColor ? 'clear' : load(color),
    colorStore: store(color),
    depthLoad: depth && (clearDepth ? 'clear' : load([depth])),
    depthStore: depth && (pass.resolveTo ? 'discard' : store([depth])),
    clearColor,
    layer: pass.layer,
    viewport: pass.viewport,
    scissor: pass.scissor,
    bindings: pass.bindings,
    isWarmUp: pass.isWarmUp,
  };
}
