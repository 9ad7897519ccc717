import type { Device } from './device.js';

/** Something that holds GPU memory. The device knows them all, so that it can count and delete them. */
export abstract class GpuObject {
  readonly device: Device;
  readonly bytes: number;

  constructor(device: Device, bytes: number) {
    this.device = device;
    this.bytes = bytes;
    device.objects.add(this);
    device.counts.gpuBytes += bytes;
  }

  destroy(): void {
    if (!this.device.objects.delete(this)) return;
    this.device.counts.gpuBytes -= this.bytes;
    this.delete(this.device.gl);
  }

  protected abstract delete(gl: WebGL2RenderingContext): void;
}
