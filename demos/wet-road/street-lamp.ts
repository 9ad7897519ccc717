import { BillboardLight, Node, PointLight } from 'scengine-ts';

/** The same lamp twice, as a billboard and as a real light. One of them is on. */
export class StreetLamp extends Node {
  readonly #billboard: BillboardLight;
  readonly #point: PointLight;

  constructor(position: number[], color: string, intensity: number) {
    super({ position });
    const lamp = { color, intensity, range: 30 + 6 * Math.sqrt(intensity) };
    this.#billboard = this.add(new BillboardLight(lamp));
    this.#point = this.add(new PointLight({ ...lamp, visible: false }));
  }

  useBillboard(isOn: boolean): void {
    this.#billboard.visible = isOn;
    this.#point.visible = !isOn;
  }
}
