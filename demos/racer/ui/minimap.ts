import { TEAMS, type RaceState } from '../sim/state.js';
import { find, findAll, styleOutlet, type Outlet } from './dom.js';
import { Outline } from './outline.js';

/** The course, every ship, and a ring at the player's next checkpoint. */
export class Minimap {
  readonly #race: RaceState;
  readonly #player: number;
  readonly #outline: Outline;
  readonly #checkpoints: string[];
  readonly #next: Outlet<string>;
  readonly #dots: Outlet<string>[];

  constructor(svg: SVGElement, race: RaceState, player: number) {
    const { path, checkpoints } = race.course;
    this.#race = race;
    this.#player = player;
    this.#outline = new Outline(path);
    this.#checkpoints = checkpoints.map((along) => this.#outline.translation(path.pointAt(along)));
    for (const line of findAll('path', svg)) line.setAttribute('d', this.#outline.shape);
    this.#next = styleOutlet(find('.next', svg), 'translate');

    const dots = race.ships.map(({ team }, ship) => {
      const dot = document.createElementNS('http://www.w3.org/2000/svg', 'circle');
      dot.setAttribute('r', ship === player ? '4.6' : '3.1');
      dot.setAttribute('fill', TEAMS[team].color);
      dot.classList.toggle('own', ship === player);
      return dot;
    });
    svg.append(...dots.filter((_, ship) => ship !== player), dots[player]);
    this.#dots = dots.map((dot) => styleOutlet(dot, 'translate'));
  }

  update(): void {
    const { ships } = this.#race;
    this.#next(this.#checkpoints[ships[this.#player].nextCheckpoint]);
    ships.forEach((ship, i) => this.#dots[i](this.#outline.translation(ship.pose.position)));
  }
}
