import { Mesh, quad, UnlitMaterial, type Material } from 'scengine-ts';
import { paint } from '../../../common/paint.js';
import { CREAM, NAVY } from '../../../common/palette.js';

const PANEL = quad();

/** Slanted lettering between two bands of colour, four times as wide as it is high. */
export function lettering(text: string, color: string, brightness = 1): UnlitMaterial {
  const map = paint(512, 128, (pen) => {
    pen.fillStyle = NAVY;
    pen.fillRect(0, 0, 512, 128);
    pen.fillStyle = '#000a';
    pen.fillRect(0, 0, 512, 128);
    pen.setTransform(1, 0, -0.25, 1, 16, 0);
    pen.fillStyle = color;
    for (const x of [-20, 494]) pen.fillRect(x, 0, 40, 128);
    for (const x of [30, 470]) pen.fillRect(x, 0, 14, 128);
    pen.fillRect(0, 116, 540, 12);
    Object.assign(pen, { fillStyle: CREAM, font: '900 76px system-ui, sans-serif', textAlign: 'center' });
    pen.fillText(text.toUpperCase(), 256, 86, 380);
  });
  return new UnlitMaterial({ map, color: [brightness, brightness, brightness] });
}

/** A panel that faces +Z. */
export function sign(material: Material, position: number[], width: number, height = width / 4): Mesh {
  return new Mesh(PANEL, material, { position, scale: [width, height, 1] });
}
