import type { Rectangle } from '../math/rectangle.js';

/** Colours are premultiplied, so `'over'` serves both alpha and additive blending. `'add'` sums alpha too. */
export type Blending = 'none' | 'over' | 'multiply' | 'add';

/** The fixed-function part of a pipeline. Whatever is left out is off. */
export interface FixedState {
  readonly blending?: Blending;
  /** Depth is reversed: nearer is greater. */
  readonly depthTest?: boolean;
  readonly depthWrite?: boolean;
  readonly cull?: 'back' | 'front';
  readonly alphaToCoverage?: boolean;
  /** Leaves the colour attachments as they are. */
  readonly masksColor?: boolean;
}

export const REPLACE: FixedState = {};
export const BLEND_OVER: FixedState = { blending: 'over' };

interface TextureHandle {
  readonly handle: WebGLTexture;
  readonly target: number;
}

/** The last of WebGL2's 32 guaranteed units, so that uploads disturb nothing that is bound for drawing. */
const EDITING_UNIT = 31;

/** Remembers the context's state, so that setting what is already set costs no call. It assumes nothing at first. */
export class StateCache {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures: (WebGLTexture | undefined)[] = Array.from({ length: EDITING_UNIT + 1 });
  readonly #switches = new Map<number, boolean>();
  readonly #unitsByName = new Map<string, number>();
  readonly #blockNames: string[] = [];
  readonly #uniformBuffers: WebGLBuffer[] = [];
  readonly #viewport = { x: 0, y: 0, width: -1, height: -1 };
  readonly #scissor = { x: 0, y: 0, width: -1, height: -1 };
  #activeUnit = -1;
  #program: WebGLProgram | undefined;
  #vertexArray: WebGLVertexArrayObject | null | undefined;
  #framebuffer: WebGLFramebuffer | null | undefined;
  #isDepthRangeWhole = true;
  #blending: Blending | undefined;
  #depthTest: boolean | undefined;
  #depthWrite: boolean | undefined;
  #cull: FixedState['cull'];
  #clockwise: boolean | undefined;
  #masksColor = false;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    // With the test disabled GL writes no depth either, so it stays on and its function changes.
    gl.enable(gl.DEPTH_TEST);
  }

  /**
   * Gives a sampler name the same texture unit in every program, unless that is `taken`, so that its texture
   * can stay bound.
   */
  unitFor(name: string, taken: readonly number[]): number {
    if (!this.#unitsByName.has(name)) this.#unitsByName.set(name, this.#unitsByName.size % EDITING_UNIT);
    let unit = this.#unitsByName.get(name)!;
    // The program has linked, so the device has a unit for each of its samplers, though that may be past the editing unit.
    for (let next = 0; taken.includes(unit); next++) unit = next;
    return unit;
  }

  /** A uniform block of one name has one binding point in every program. */
  bindingPointFor(name: string): number {
    if (!this.#blockNames.includes(name)) this.#blockNames.push(name);
    return this.#blockNames.indexOf(name);
  }

  setViewport(area: Rectangle): void {
    if (adopt(this.#viewport, area)) this.#gl.viewport(area.x, area.y, area.width, area.height);
  }

  setScissor(area: Rectangle | undefined): void {
    this.setSwitch(this.#gl.SCISSOR_TEST, !!area);
    if (area && adopt(this.#scissor, area)) this.#gl.scissor(area.x, area.y, area.width, area.height);
  }

  /** The depth state is left as it is for a pass that has no depth attachment. */
  setFixedState(state: FixedState, hasDepth: boolean): void {
    const gl = this.#gl;
    const { blending = 'none', depthTest = false, cull } = state;
    this.setSwitch(gl.CULL_FACE, !!cull);
    if (cull && cull !== this.#cull) gl.cullFace((this.#cull = cull) === 'back' ? gl.BACK : gl.FRONT);
    this.setSwitch(gl.SAMPLE_ALPHA_TO_COVERAGE, !!state.alphaToCoverage);
    this.setColorMask(!!state.masksColor);
    if (hasDepth) {
      this.setDepthWrite(!!state.depthWrite);
      if (depthTest !== this.#depthTest) gl.depthFunc(depthTest ? gl.GEQUAL : gl.ALWAYS);
      this.#depthTest = depthTest;
    }
    if (blending === this.#blending) return;
    this.#blending = blending;
    this.setSwitch(gl.BLEND, blending !== 'none');
    if (blending === 'over') gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    if (blending === 'add') gl.blendFunc(gl.ONE, gl.ONE);
    if (blending === 'multiply') gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  setDepthRange(from: number, to: number): void {
    const isWhole = from === 0 && to === 1;
    if (!isWhole || !this.#isDepthRangeWhole) this.#gl.depthRange(from, to);
    this.#isDepthRangeWhole = isWhole;
  }

  /** Zeros turn it off. */
  setDepthBias(slope: number, steps: number): void {
    const isOn = slope !== 0 || steps !== 0;
    this.setSwitch(this.#gl.POLYGON_OFFSET_FILL, isOn);
    if (isOn) this.#gl.polygonOffset(slope, steps);
  }

  setColorMask(masksColor: boolean): void {
    const writes = !masksColor;
    if (masksColor !== this.#masksColor) this.#gl.colorMask(writes, writes, writes, writes);
    this.#masksColor = masksColor;
  }

  setSwitch(capability: number, on: boolean): void {
    if (this.#switches.get(capability) === on) return;
    this.#switches.set(capability, on);
    if (on) this.#gl.enable(capability);
    else this.#gl.disable(capability);
  }

  setDepthWrite(on: boolean): void {
    if (on !== this.#depthWrite) this.#gl.depthMask(on);
    this.#depthWrite = on;
  }

  setFrontFace(clockwise: boolean): void {
    if (clockwise !== this.#clockwise) this.#gl.frontFace(clockwise ? this.#gl.CW : this.#gl.CCW);
    this.#clockwise = clockwise;
  }

  useProgram(program: WebGLProgram): void {
    if (program !== this.#program) this.#gl.useProgram(program);
    this.#program = program;
  }

  bindVertexArray(vertexArray: WebGLVertexArrayObject | null): void {
    if (vertexArray !== this.#vertexArray) this.#gl.bindVertexArray(vertexArray);
    this.#vertexArray = vertexArray;
  }

  bindFramebuffer(framebuffer: WebGLFramebuffer | null): void {
    if (framebuffer !== this.#framebuffer) this.#gl.bindFramebuffer(this.#gl.DRAW_FRAMEBUFFER, framebuffer);
    this.#framebuffer = framebuffer;
  }

  bindUniformBuffer(point: number, buffer: WebGLBuffer): void {
    if (buffer !== this.#uniformBuffers[point])
      this.#gl.bindBufferBase(this.#gl.UNIFORM_BUFFER, point, buffer);
    this.#uniformBuffers[point] = buffer;
  }

  bindTexture(unit: number, texture: TextureHandle): void {
    if (this.#textures[unit] === texture.handle) return;
    this.#activate(unit);
    this.#gl.bindTexture(texture.target, texture.handle);
    this.#textures[unit] = texture.handle;
  }

  bindForEditing(texture: TextureHandle): void {
    const bound = this.#textures.indexOf(texture.handle);
    const unit = bound < 0 ? EDITING_UNIT : bound;
    this.#activate(unit);
    this.bindTexture(unit, texture);
  }

  #activate(unit: number): void {
    if (unit !== this.#activeUnit) this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#activeUnit = unit;
  }
}

/** Copies a rectangle into `area`, and returns whether that changed it. */
function adopt(area: Rectangle, { x, y, width, height }: Rectangle): boolean {
  if (area.x === x && area.y === y && area.width === width && area.height === height) return false;
  area.x = x;
  area.y = y;
  area.width = width;
  area.height = height;
  return true;
}
