import * as vec3 from 'gl-matrix/esm/vec3.js';
import background from '../../../shaders/atmosphere/background.glsl';
import fillTable from '../../../shaders/atmosphere/fill-table.glsl';
import hazeChunk from '../../../shaders/atmosphere/haze.glsl';
import panorama from '../../../shaders/atmosphere/panorama.glsl';
import scattering from '../../../shaders/atmosphere/scattering.glsl';
import skyTable from '../../../shaders/atmosphere/sky-table.glsl';
import { checkInstance, checkNumber } from '../../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../../core/color.js';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import type { UniformValue } from '../../gpu/program.js';
import { ORDER, registerFeature, type Feature, type RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';
import { AirContents, installAir } from '../air/air.js';
import { BEHIND_ALL } from '../environment/environment.js';
import { DirectionalLight } from '../suns/directional-light.js';
import { Framebuffer, Texture } from '../textures/public-classes.js';
import { transmittanceAt } from './transmittance.js';

addChunks({
  'atmosphere/background.glsl': background,
  'atmosphere/fill-table.glsl': fillTable,
  'atmosphere/haze.glsl': hazeChunk,
  'atmosphere/panorama.glsl': panorama,
  'atmosphere/scattering.glsl': scattering,
  'atmosphere/sky-table.glsl': skyTable,
});

/** The panorama holds the sky of a sun of so many lux, which suits a device that has only bytes to draw into. */
const PANORAMA_LUX = 4;
const TABLE = { width: 96, height: 192 };
/** In kilometres. The first keeps a camera at or under 0 above the ground. Beyond the second, floats could not find the planet. */
const LEAST_ALTITUDE = 0.002;
const MOST_ALTITUDE = 100_000;
/** The panorama is drawn anew when the altitude has changed by this share, or near the ground by this many kilometres. */
const ALTITUDE_STEP = 0.05;
/** In frames. With a `render` call for each view, every call is a frame. */
const MOST_LEAD_AGE = 8;

/** @category Lights */
export interface AtmosphereOptions {
  name?: string;
  /** Its colour and intensity are those above the air. The scene gets what the air lets through. */
  sun: DirectionalLight;
  /** How much dust and mist there is: 0 is none, 1 a clear day, and 20 hides hills 5 km away. Default 1. */
  haze?: number;
  /** The planet's colour, under the horizon. Default a dull green. */
  groundColor?: ColorInput;
}

/**
 * A physical sky that follows a sun, from noon to a starry night. As a scene's `background` it also hazes the distance, and
 * as its `environment` it lights it. Up is +Y, and the camera's y is its height above the planet, as far as orbit.
 *
 * @example
 * const sun = scene.add(new DirectionalLight({ direction: [1, -0.2, 0] }));
 * const sky = new Atmosphere({ sun });
 * scene.background = scene.environment = sky;
 * @see {@link AtmosphereOptions} for the meaning and default of each option. All are writable properties.
 * @category Lights
 */
export class Atmosphere extends Texture {
  /** @internal */
  static override readonly _kind: string = 'Atmosphere';
  #sun!: DirectionalLight;
  #haze = 1;
  #groundColor = WHITE;

  constructor(options: AtmosphereOptions) {
    const { name, sun, haze = 1, groundColor = [0.1, 0.12, 0.1], ...rest } = optionsOf('Atmosphere', options);
    super(new Framebuffer({ name, width: 256, height: 128, hdr: true }), { name });
    rejectUnknownOptions(this, rest);
    Object.assign(this, { sun, haze, groundColor });
    installAir();
  }

  get sun(): DirectionalLight {
    return this.#sun;
  }
  set sun(sun: DirectionalLight) {
    this.#sun = checkInstance(this, 'sun', sun, DirectionalLight);
  }

  get haze(): number {
    return this.#haze;
  }
  set haze(haze: number) {
    this.#haze = checkNumber(this, 'haze', haze, 0, 1000);
  }

  get groundColor(): Color {
    return this.#groundColor;
  }
  set groundColor(groundColor: ColorInput) {
    this.#groundColor = toColor(this, 'groundColor', groundColor);
  }

  /** @internal It makes this a `LiveSky` to the environment. */
  get _brightness(): number {
    return this.#sun.intensity / PANORAMA_LUX;
  }
}

/** What a panorama was last drawn with, and for which view. */
interface Drawn {
  readonly key: string;
  readonly altitude: number;
  readonly lead: WeakRef<object>;
  readonly frame: number;
}

/** Draws the atmospheres that a view has, and dims their sun. */
class Skies implements Feature {
  readonly #services: RenderServices;
  readonly #drawn = new WeakMap<Atmosphere, Drawn>();
  #dimmed: WeakRef<DirectionalLight> | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
  }

  plan(view: ViewPlan): void {
    const { background, scene, camera } = view;
    const { environment } = scene;
    const altitude = Math.min(Math.max(camera.position[1] / 1000, LEAST_ALTITUDE), MOST_ALTITUDE);
    const last = this.#dimmed?.deref();
    if (last) last._transmittance = WHITE;
    const sky = [background, environment].find((each) => each instanceof Atmosphere);
    if (!sky) return;
    sky.sun._transmittance = transmittanceAt(altitude, uniformsOf(sky, altitude, 1).towardsSun[1], sky.haze);
    if (last !== sky.sun) this.#dimmed = new WeakRef(sky.sun);
    if (environment instanceof Atmosphere && view.outer?.scene.environment !== environment)
      this.#drawPanorama(environment, view, altitude);
    if (sky === background) planSky(view, sky, altitude);
  }

  /** It follows the altitude of one view, or a split screen would have it drawn and filtered for each. */
  #drawPanorama(sky: Atmosphere, { view }: ViewPlan, viewAltitude: number): void {
    const { encoder, fullscreen, textures, frame } = this.#services;
    const drawn = this.#drawn.get(sky);
    const leads = !drawn || drawn.lead.deref() === view || frame.index > drawn.frame + MOST_LEAD_AGE;
    const hasClimbed =
      !drawn || Math.abs(viewAltitude - drawn.altitude) > ALTITUDE_STEP * Math.max(drawn.altitude, 1);
    const altitude = leads && hasClimbed ? viewAltitude : drawn!.altitude;
    const uniforms = uniformsOf(sky, altitude, PANORAMA_LUX);
    const key = Object.values(uniforms).join();
    this.#drawn.set(
      sky,
      leads ? { key, altitude, lead: new WeakRef(view), frame: frame.index } : { ...drawn, key },
    );
    if (key === drawn?.key) return;
    const framebuffer = sky._source as Framebuffer;
    const color = [textures.imageOf(framebuffer)];
    fullscreen.drawNow(encoder, { chunk: 'atmosphere/panorama.glsl' }, { color }, { uniforms });
    textures.markDrawn(framebuffer);
  }
}

function planSky(view: ViewPlan, sky: Atmosphere, altitude: number): void {
  const { camera, scene, services } = view;
  const uniforms = uniformsOf(sky, altitude, sky.sun.intensity * camera.exposure * scene.backgroundIntensity);
  const table = view.graph.createImage({ ...TABLE, format: services.device.hdrFormat });
  view.addFullscreen({ chunk: 'atmosphere/fill-table.glsl' }, { name: 'sky', color: [table], uniforms });
  view.onScene((target) =>
    view.addFullscreen(
      { chunk: 'atmosphere/background.glsl' },
      { name: 'sky', ...target, screen: table, uniforms, state: BEHIND_ALL },
    ),
  );
  view.part(AirContents).haze = (to, fog): void =>
    view.addFullscreen(
      { chunk: 'atmosphere/haze.glsl' },
      {
        name: 'haze',
        color: [to],
        screen: fog ?? undefined,
        bindings: { ScAirBlock: view.bindings.ScAirBlock },
        uniforms: { ...uniforms, hasFog: !!fog },
      },
    );
}

function uniformsOf(
  { sun, haze, groundColor }: Atmosphere,
  altitude: number,
  lux: number,
): Record<string, UniformValue> & { towardsSun: number[] } {
  const towardsSun = vec3.normalize([], Array.from(sun.getWorldMatrix()).slice(8, 11)) as number[];
  return {
    towardsSun,
    altitude,
    haze,
    groundAlbedo: groundColor,
    sunLight: sun.color.map((channel) => channel * lux),
  };
}

// Nested views have been planned by now, and the suns have not.
registerFeature(Skies, ORDER.normal - 3);
