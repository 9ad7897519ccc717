import type { Device } from './device.js';
import { FORMATS, type Format } from './formats.js';
import { GpuObject } from './gpu-object.js';
import type { GpuTexture } from './texture.js';

/** Storage that is drawn into and never sampled, so it can be multisampled. */
export class Renderbuffer extends GpuObject {
  readonly handle: WebGLRenderbuffer;
  readonly width: number;
  readonly height: number;

  constructor(device: Device, width: number, height: number, format: Format, samples: number) {
    super(device, width * height * samples * FORMATS[format].texelBytes);
    const { gl } = device;
    this.handle = gl.createRenderbuffer();
    this.width = width;
    this.height = height;
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.handle);
    const internal = gl[FORMATS[format].internal];
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples > 1 ? samples : 0, internal, width, height);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteRenderbuffer(this.handle);
  }
}

type Attachment = GpuTexture | Renderbuffer;

interface TargetDescriptor {
  readonly color?: Attachment | null;
  /** For a shader's second output. */
  readonly secondColor?: GpuTexture | null;
  readonly depth?: Attachment | null;
  /** Of a cube texture, or the layer of an array. */
  readonly face?: number;
  readonly level?: number;
}

/** Where a pass draws. It does not own its attachments. */
export class GpuTarget extends GpuObject {
  readonly handle: WebGLFramebuffer;
  readonly width: number;
  readonly height: number;
  readonly hasDepth: boolean;

  constructor(device: Device, { color, secondColor, depth, face = 0, level = 0 }: TargetDescriptor) {
    super(device, 0);
    const { gl } = device;
    const first = (color ?? depth)!;
    this.handle = gl.createFramebuffer();
    this.hasDepth = !!depth;
    this.width = Math.max(first.width >> level, 1);
    this.height = Math.max(first.height >> level, 1);
    device.state.bindFramebuffer(this.handle);
    const attach = (point: number, attachment: Attachment): void => {
      if (attachment instanceof Renderbuffer) {
        gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, point, gl.RENDERBUFFER, attachment.handle);
      } else if (attachment.layers) {
        gl.framebufferTextureLayer(gl.DRAW_FRAMEBUFFER, point, attachment.handle, level, face);
      } else {
        const image = attachment.cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
        gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, point, image, attachment.handle, level);
      }
    };
    if (color) attach(gl.COLOR_ATTACHMENT0, color);
    else gl.drawBuffers([gl.NONE]);
    if (secondColor) {
      attach(gl.COLOR_ATTACHMENT1, secondColor);
      gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
    }
    if (depth) attach(gl.DEPTH_ATTACHMENT, depth);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    // Deleting the bound framebuffer would bind the canvas behind the state cache's back.
    this.device.state.bindFramebuffer(null);
    gl.deleteFramebuffer(this.handle);
  }
}
