import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { FORWARD, type Vec3 } from '../maths/vector.js';
import type { RaceState } from '../sim/state.js';
import { classOutlet, find, styleOutlet, type Outlet } from './dom.js';

/** In fractions of a view, from its top left. */
interface Spot {
  x: number;
  y: number;
}

export type Project = (point: Vec3) => Spot & { isAhead: boolean };

/** Metres ahead that the crosshair stands for, when there is no target to take the range from. */
const RANGE = 250;
/** Half the size of the oval on which the arrow runs. It passes inside the mirror and the corners' panels. */
const OVAL = { x: 0.36, y: 0.31 };
const MARGIN = 0.04;

/** For free flight: where the guns point, where they should, and the way to the next gate. */
export class Sights {
  readonly #race: RaceState;
  readonly #player: number;
  readonly #project: Project;
  readonly #markers: Record<'crosshair' | 'lead' | 'gate' | 'arrow', Outlet<Spot | null>>;
  readonly #turnArrow: Outlet<string>;
  readonly #onTarget: Outlet<boolean>;

  constructor(root: HTMLElement, race: RaceState, player: number, project: Project) {
    this.#race = race;
    this.#player = player;
    this.#project = project;
    this.#markers = {
      crosshair: marker(find('.crosshair', root)),
      lead: marker(find('.lead', root)),
      gate: marker(find('.gate', root)),
      arrow: marker(find('.arrow', root)),
    };
    this.#turnArrow = styleOutlet(find('.arrow', root), 'rotate');
    this.#onTarget = classOutlet(root, 'is-on-target');
  }

  /** `aspect` is the view's width over its height. */
  update(blend: number, aspect: number): void {
    const { ships, course } = this.#race;
    const { previous, pose, lead, nextCheckpoint, isWrecked, finishTime } = ships[this.#player];
    if (isWrecked || finishTime !== null) return Object.values(this.#markers).forEach((show) => show(null));

    const position = vec3.lerp([], previous.position, pose.position, blend);
    const nose = vec3.transformQuat([], FORWARD, quat.slerp([], previous.rotation, pose.rotation, blend));
    const range = lead ? vec3.distance(position, lead.point) : RANGE;
    this.#markers.crosshair(this.#inView(vec3.scaleAndAdd([], position, nose, range)));
    this.#markers.lead(lead && this.#inView(lead.point));
    this.#onTarget(lead?.isOnTarget ?? false);

    const gate = course.path.pointAt(course.checkpoints[nextCheckpoint]);
    const seen = this.#inView(gate);
    this.#markers.gate(seen);
    if (seen) return this.#markers.arrow(null);
    const { spot, angle } = arrowTo(this.#project(gate), aspect);
    this.#markers.arrow(spot);
    this.#turnArrow(`${angle.toFixed(2)}rad`);
  }

  #inView(point: Vec3): Spot | null {
    const { x, y, isAhead } = this.#project(point);
    return isAhead && Math.min(x, y, 1 - x, 1 - y) > MARGIN ? { x, y } : null;
  }
}

/** Where an arrow to something out of view goes, and its angle clockwise from the right. */
export function arrowTo({ x, y }: Spot, aspect: number): { spot: Spot; angle: number } {
  const around = Math.atan2((y - 0.5) / OVAL.y, (x - 0.5) / OVAL.x);
  return {
    spot: { x: 0.5 + OVAL.x * Math.cos(around), y: 0.5 + OVAL.y * Math.sin(around) },
    angle: Math.atan2(y - 0.5, (x - 0.5) * aspect),
  };
}

function marker(element: HTMLElement): Outlet<Spot | null> {
  const display = styleOutlet(element, 'display');
  const translate = styleOutlet(element, 'translate');
  return (spot) => {
    display(spot ? 'block' : 'none');
    if (spot) translate(`${(100 * spot.x).toFixed(1)}cqw ${(100 * spot.y).toFixed(1)}cqh`);
  };
}
