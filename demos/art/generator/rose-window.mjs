// A square pane of stained glass: a twelve-petalled rose in a field of diamonds.
import { clamp, fract, hash, mix, noise, rgb, scale } from './maths.mjs';
import { encodePNG } from './png.mjs';

const SIZE = 768;
const SECTOR = Math.PI / 6;
const LEAD = rgb('#08070a');
const [RUBY, AMBER, GOLD, COBALT, AZURE, EMERALD, VIOLET] =
  ['#e0122f', '#ff7a0d', '#ffd23a', '#1230c8', '#1d9bf0', '#0cb56a', '#7a22cc'].map(rgb); // prettier-ignore

export function roseWindow() {
  return encodePNG(SIZE, SIZE, (column, row) => {
    const [x, y] = [column, row].map((texel) => (2 * texel + 1) / SIZE - 1);
    const { color, toLead, piece } = glassAt(x, y);
    // Hand-made glass is streaky, differs from piece to piece, and darkens towards its lead.
    const streaks = noise(7 * x + 40 * piece, 26 * y + 9 * x);
    const light = (0.62 + 0.26 * piece + 0.2 * streaks) * (0.6 + 0.4 * clamp(toLead / 0.045));
    return mix(LEAD, scale(color, light), clamp(((toLead - 0.007) * SIZE) / 2));
  });
}

/** The colour at a point from -1 to 1, the distance to the nearest lead, and a number for its piece. */
function glassAt(x, y) {
  let toLead = Infinity;
  let sides = 1;
  /** Lays lead where a signed distance is zero, and says whether the point is inside. */
  const inside = (distance, extraWidth = 0) => {
    toLead = Math.min(toLead, Math.abs(distance) - extraWidth);
    sides = 2 * sides + (distance < 0 ? 1 : 0);
    return distance < 0;
  };
  /** Lays lead at even steps, and says which strip the point is in. */
  const strip = (value, width) => {
    inside(width * Math.min(fract(value / width), 1 - fract(value / width)));
    sides += 64 * Math.floor(value / width);
    return Math.abs(Math.floor(value / width));
  };
  const radius = Math.hypot(x, y);
  const angle = Math.atan2(y, x) + Math.PI;
  /** Coordinates along and across the nearest of twelve spokes. */
  const spoke = (offset) => {
    const turn = (fract(angle / SECTOR + offset) - 0.5) * SECTOR;
    return [radius * Math.cos(turn), radius * Math.abs(Math.sin(turn))];
  };

  const rose = () => {
    const [along, across] = spoke(0.5);
    const [between, beside] = spoke(0);
    if (inside(radius - 0.09)) return GOLD;
    if (inside(radius - 0.25, 0.004)) return inside(Math.hypot(between - 0.17, beside) - 0.045) ? GOLD : RUBY;
    if (inside(Math.hypot(along - 0.5, across + 0.23) - 0.35, 0.003)) {
      if (inside(Math.hypot(along - 0.5, across + 0.17) - 0.225)) return GOLD;
      inside(across);
      return inside(radius - 0.52) ? AMBER : RUBY;
    }
    const toRoundel = Math.hypot(between - 0.665, beside);
    if (inside(toRoundel - 0.085, 0.002)) return inside(toRoundel - 0.04) ? GOLD : EMERALD;
    return inside(radius - 0.5) ? AZURE : COBALT;
  };
  const pane = () => {
    const [far, near] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
    if (!inside(far - 0.975, 0.02)) return LEAD;
    if (!inside(far - 0.885, 0.004)) return strip(near + 0.0885, 0.177) % 2 ? RUBY : AMBER;
    if (inside(radius - 0.775, 0.004)) return rose();
    if (inside(radius - 0.85, 0.004)) return strip(angle * 0.8, 0.4 * SECTOR) % 2 ? AZURE : GOLD;
    const toCorner = Math.hypot(far - 0.735, near - 0.735);
    if (inside(toCorner - 0.115, 0.003)) return inside(toCorner - 0.055) ? GOLD : RUBY;
    return (strip((x + y) * Math.SQRT1_2, 0.11) + strip((x - y) * Math.SQRT1_2, 0.11)) % 2 ? VIOLET : COBALT;
  };
  const color = pane();
  return { color, toLead, piece: hash(sides) };
}
