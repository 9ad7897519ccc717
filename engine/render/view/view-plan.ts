import type { Owner } from '../../core/checks.js';
import type { GpuBuffer } from '../../gpu/buffer.js';
import type { Format } from '../../gpu/formats.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import { DrawList } from '../draw/draw-list.js';
import type { ImageKind, PooledImage } from '../../graph/image-pool.js';
import { DepthPartitions } from './opaque-meshes.js';
import { EffectRunner } from '../../features/post/post.js';
import { NestedPictures } from '../nested-pictures.js';
import { PassRunner, type Product } from '../pass.js';
import type { Destination, Dialect, Drawer } from '../draw/fullscreen.js';
import type { Rehearsal } from '../preparing/rehearsal.js';
import type { RenderState } from './render-state.js';
import type { Renderer } from './renderer.js';
import type { SceneTables } from '../gpu-scene/scene-tables.js';
import { ViewDestination } from '../view-destination.js';
import type { ViewShadows } from '../view-shadows.js';
import { AT, ViewUniforms } from './view-uniforms.js';

/** What the passes share while one render state is drawn. Each state has its own, so that views can nest. */
export class ViewFrame implements Drawer {
  readonly renderer: Renderer;
  readonly state: RenderState;
  readonly drawList: DrawList;
  readonly destination: ViewDestination;
  readonly uniforms: ViewUniforms;
  readonly effects: EffectRunner;
  readonly nested: NestedPictures = new NestedPictures(this);
  readonly meshes: DepthPartitions = new DepthPartitions(this);
  /** The textures that the engine gives every mesh program, by sampler name. */
  readonly textures: Record<string, GpuTexture> = {};
  /** The size that the view is drawn at, in pixels. */
  width = 0;
  height = 0;
  /** The picture so far: the scene's samples, then linear light, then displayed values. */
  color: PooledImage | null = null;
  /** Set once tone mapping is over. */
  isDisplayed = false;
  /** The depth of what is opaque, once something has asked for it. */
  depth: PooledImage | null = null;
  /** The same with normals, roughness and reflectance. */
  surfaces: PooledImage | null = null;
  /** The view's shadow maps, if it has any. */
  shadows: ViewShadows | null = null;
  /** Who errors in fullscreen draws are put down to. */
  owner: Owner = '';
  /** Set while `prepare` goes through the passes: shaders are started and listed here, and nothing is drawn. */
  rehearsal: Rehearsal | null = null;
  readonly #runner: PassRunner;
  readonly #borrowed: PooledImage[] = [];
  readonly #kept: PooledImage[] = [];
  readonly #window = { x: 0, y: 0, width: 0, height: 0 };

  constructor(renderer: Renderer, state: RenderState) {
    this.renderer = renderer;
    this.state = state;
    this.drawList = new DrawList(renderer);
    this.destination = new ViewDestination(renderer);
    this.uniforms = new ViewUniforms(renderer.device);
    this.effects = new EffectRunner(this);
    this.#runner = new PassRunner(renderer.passes, this, renderer.runPass);
  }

  get block(): GpuBuffer {
    return this.uniforms.upload();
  }

  /** Whether earlier views and the page show through. */
  get seeThrough(): boolean {
    return this.state._scene.background === null;
  }

  get multisampled(): boolean {
    return this.state.view.antialias && this.renderer.device.capabilities.samples > 1;
  }

  draw(tables: SceneTables): void {
    const { state, destination } = this;
    destination.locate(state);
    if (destination.area.width === 0 || destination.area.height === 0) return;
    const largest = this.renderer.device.capabilities.maxTextureSize;
    this.width = Math.min(scaled(destination.area.width, state.view.resolutionScale), largest);
    this.height = Math.min(scaled(destination.area.height, state.view.resolutionScale), largest);
    this.owner = state.view;
    try {
      this.drawList.build(state, tables);
      this.meshes.plan();
      this.#startInputs();
      this.effects.start();
      this.#runner.reset();
      this.produce('output');
    } finally {
      this.color = this.depth = this.surfaces = this.shadows = null;
      this.isDisplayed = false;
      this.nested.clear();
      while (this.#kept.length > 0) this.#kept.pop();
      this.returnSpareImages();
    }
  }

  /** Runs the earlier passes that write `product`, unless they have run. */
  produce(product: Product): void {
    this.#runner.produce(product);
  }

  /** An image of `scale` times the view's size, with undefined contents, until {@link returnSpareImages}. */
  borrow(format: Format, kind: ImageKind = 'single', scale = 1): PooledImage {
    const image = this.renderer.targets.borrow(
      scaled(this.width, scale),
      scaled(this.height, scale),
      format,
      kind,
    );
    this.#borrowed.push(image);
    return image;
  }

  /** Keeps a borrowed image until the view is finished. */
  keep(image: PooledImage): PooledImage {
    this.#kept.push(image);
    return image;
  }

  borrowForFrame(format: Format, kind?: ImageKind, scale?: number): PooledImage {
    return this.keep(this.borrow(format, kind, scale));
  }

  /** Opens a pass on the scene's target, within the part of the view that matters. */
  resumeScene(): void {
    const { device } = this.renderer;
    const { window } = this.state._camera;
    const area = this.#window;
    // A few pixels more, for the filter through which a mirror reads them.
    area.x = Math.floor(((1 + window[0]) / 2) * this.width) - 2;
    area.y = Math.floor(((1 - window[3]) / 2) * this.height) - 2;
    area.width = Math.ceil(((1 + window[1]) / 2) * this.width) + 2 - area.x;
    area.height = Math.ceil(((1 - window[2]) / 2) * this.height) + 2 - area.y;
    device.beginPass(this.color!.target);
    if (area.width < this.width || area.height < this.height) device.clip(area);
  }

  /** Gives back every borrowed image but `color` and those that are kept. */
  returnSpareImages(): void {
    let kept = 0;
    for (let i = 0; i < this.#borrowed.length; i++) {
      const image = this.#borrowed[i];
      image.inUse = image === this.color || this.#kept.includes(image);
      if (image.inUse) this.#borrowed[kept++] = image;
    }
    while (this.#borrowed.length > kept) this.#borrowed.pop();
  }

  image(product: 'depth' | 'surfaces'): PooledImage {
    this.produce(product);
    return this[product]!;
  }

  /** Runs a pixel function, whose `screen` is `color`, over `to`. */
  fullscreen(source: string, uniforms: object | null, to: Destination, dialect?: Dialect): void {
    const { fullscreen } = this.renderer;
    const shader = fullscreen.shaderOf(source, dialect);
    if (this.rehearsal) return this.rehearsal.add(shader, this.owner);
    const screen = to.target === this.color?.target ? null : this.color?.texture;
    fullscreen.run(shader, uniforms, screen ?? null, to, this);
  }

  /** Runs a pixel function straight into the destination, which spares a copy, if that gives the same picture. */
  tryFinishing(source: string, uniforms: object | null, dialect?: Dialect): boolean {
    const { area } = this.destination;
    if (this.rehearsal || this.seeThrough || area.width !== this.width || area.height !== this.height)
      return false;
    const revision = this.renderer.fullscreen.shaderOf(source, dialect).revision(this.owner);
    if (!revision?.recipe.ignoresItsTarget) return false;
    // It may read its own framebuffer, whose old picture would be cached as the new one once that is open.
    if (this.state._framebuffer && revision.uniforms.some(isSampler)) return false;
    this.fullscreen(source, uniforms, this.openDestination(), dialect);
    this.color = null;
    return true;
  }

  /** The destination, ready for the view's last draw. */
  openDestination(): ViewDestination {
    if (!this.rehearsal) this.destination.open(this.state);
    return this.destination;
  }

  destroy(): void {
    this.drawList.destroy();
    this.meshes.destroy();
    this.uniforms.buffer.destroy();
  }

  #startInputs(): void {
    const { uniforms, state, textures } = this;
    const { services, device, blanks } = this.renderer;
    // Alpha to coverage leaves the wrong alpha behind, which matters only if something shows through.
    const coverageSteps = this.multisampled && !this.seeThrough ? device.capabilities.samples : 1;
    uniforms.setFrame(services.frame, this, coverageSteps);
    uniforms.setCamera(state._camera);
    const { ambient, fog } = state._scene;
    uniforms.floats.set(ambient, AT.ambient);
    if (fog) {
      uniforms.floats.set(fog.color, AT.fogColor);
      uniforms.floats[AT.fogDensity] = fog.density;
    }
    // The passes that bring light replace these.
    textures.scSunShadows = textures.scLampShadows = blanks.shadows;
    textures.scRadiance = textures.scIrradiance = blanks.cube;
    textures.scOcclusion = textures.scDepth = blanks.white;
    textures.scLamps = blanks.table;
  }
}

function isSampler({ scalar }: UniformDeclaration): boolean {
  return !scalar;
}

function scaled(pixels: number, scale: number): number {
  return Math.max(Math.round(pixels * scale), 1);
}
