import type { Blending, Pipeline } from './pipeline.js';

/** In pixels, from the target's row 0. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Bindable {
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
  readonly #viewport = { x: 0, y: 0, width: -1, height: -1 };
  readonly #scissor = { x: 0, y: 0, width: -1, height: -1 };
  #activeUnit = -1;
  #program: WebGLProgram | undefined;
  #vertexArray: WebGLVertexArrayObject | null | undefined;
  #framebuffer: WebGLFramebuffer | null | undefined;
  #uniformBuffer: WebGLBuffer | undefined;
  #blending: Blending | undefined;
  #depthTest: boolean | undefined;
  #depthWrite: boolean | undefined;
  #clockwise: boolean | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    // With the test disabled GL writes no depth either, so it stays on and its function changes.
    gl.enable(gl.DEPTH_TEST);
  }

  /** A sampler of one name has one unit in every program, unless that is `taken`, so that its texture can stay bound. */
  unitFor(name: string, taken: readonly number[]): number {
    if (!this.#unitsByName.has(name)) this.#unitsByName.set(name, this.#unitsByName.size % EDITING_UNIT);
    let unit = this.#unitsByName.get(name)!;
    while (taken.includes(unit)) unit = (unit + 1) % EDITING_UNIT;
    return unit;
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    if (adopt(this.#viewport, x, y, width, height)) this.#gl.viewport(x, y, width, height);
  }

  setScissor({ x, y, width, height }: Rectangle): void {
    this.setSwitch(this.#gl.SCISSOR_TEST, true);
    if (adopt(this.#scissor, x, y, width, height)) this.#gl.scissor(x, y, width, height);
  }

  /** The state of depth is left as it is for a target that has none. */
  setPipeline(pipeline: Pipeline, hasDepth: boolean): void {
    const gl = this.#gl;
    this.useProgram(pipeline.program.handle);
    this.setSwitch(gl.CULL_FACE, pipeline.cullBackFaces);
    this.setSwitch(gl.SAMPLE_ALPHA_TO_COVERAGE, pipeline.alphaToCoverage);
    if (hasDepth) {
      this.setDepthWrite(pipeline.depthWrite);
      if (pipeline.depthTest !== this.#depthTest) gl.depthFunc(pipeline.depthTest ? gl.GEQUAL : gl.ALWAYS);
      this.#depthTest = pipeline.depthTest;
    }
    if (pipeline.blending === this.#blending) return;
    this.#blending = pipeline.blending;
    this.setSwitch(gl.BLEND, pipeline.blending !== 'none');
    if (pipeline.blending === 'over') gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    if (pipeline.blending === 'multiply') {
      gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    }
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

  bindUniformBuffer(buffer: WebGLBuffer): void {
    if (buffer !== this.#uniformBuffer) this.#gl.bindBufferBase(this.#gl.UNIFORM_BUFFER, 0, buffer);
    this.#uniformBuffer = buffer;
  }

  bindTexture(unit: number, texture: Bindable): void {
    if (this.#textures[unit] === texture.handle) return;
    this.#activate(unit);
    this.#gl.bindTexture(texture.target, texture.handle);
    this.#textures[unit] = texture.handle;
  }

  bindForEditing(texture: Bindable): void {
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

/** Returns whether that changed it. */
function adopt(area: Rectangle, x: number, y: number, width: number, height: number): boolean {
  if (area.x === x && area.y === y && area.width === width && area.height === height) return false;
  area.x = x;
  area.y = y;
  area.width = width;
  area.height = height;
  return true;
}
