import { expect } from 'vitest';
import { Filter, Texture } from 'scengine-ts';
import { seededRandom } from './random.js';
import { frontView, sceneOf } from './stage.js';

export function noiseOf(width, height, seed, largest = 256) {
  const random = seededRandom(seed);
  return {
    width,
    height,
    data: Uint8Array.from({ length: 4 * width * height }, (_, i) => (i % 4 === 3 ? 255 : largest * random())),
  };
}

/** A viewport full of known noise, for comparing a filter with its formula. */
export class Plate {
  constructor(stage, viewport) {
    const { width, height } = stage.canvas;
    [this.left, this.top, this.width, this.height] = viewport.map((share, i) =>
      Math.round(share * (i % 2 ? height : width)),
    );
    this.stage = stage;
    this.noise = noiseOf(this.width, this.height, 1);
    const source = 'uniform sampler2D image; vec4 pixel(vec2 uv) { return texture(image, uv); }';
    this.fill = new Filter({ source, uniforms: { image: new Texture(this.noise, { filter: 'nearest' }) } });
    this.view = frontView(sceneOf([]), { viewport });
  }

  /** Bilinear, and clamped at the edges. */
  screen = (u, v) => {
    const { width, height, data } = this.noise;
    const [x, y] = [u * width - 0.5, v * height - 0.5];
    const color = [0, 0, 0];
    for (const column of [Math.floor(x), Math.floor(x) + 1]) {
      for (const row of [Math.floor(y), Math.floor(y) + 1]) {
        const at =
          4 * (Math.min(Math.max(row, 0), height - 1) * width + Math.min(Math.max(column, 0), width - 1));
        const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
        for (let c = 0; c < 3; c++) color[c] += weight * data[at + c];
      }
    }
    return color;
  };

  async expectFilter(filters, formula) {
    this.view.effects = [this.fill, filters].flat();
    const picture = await this.stage.draw(this.view);
    let worst = 0;
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        const shown = picture.rgba(this.left + column, this.top + row);
        const wanted = formula((column + 0.5) / this.width, (row + 0.5) / this.height);
        worst = Math.max(worst, ...wanted.map((value, c) => Math.abs(shown[c] - value)));
      }
    }
    // Mesa's bilinear filter rounds to a byte at each of its steps.
    expect(worst).toBeLessThanOrEqual(2.5);
  }
}
