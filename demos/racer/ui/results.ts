import { range } from '../maths/scalar.js';
import type { Race } from '../sim/race.js';
import { LAPS, TEAMS } from '../sim/state.js';
import { find, textElement } from './dom.js';
import { formatTime, ordinal } from './wording.js';

/** Ships that are still out on the course have an estimate for a time. `notes` go above the table. */
export function showResults(race: Race, notes: readonly string[]): void {
  const fastest = Math.min(...race.ships.flatMap((ship) => ship.lapTimes));
  const order = range(0, race.ships.length).sort((a, b) => race.projectedTime(a) - race.projectedTime(b));
  const rows = order.map((index, place) => {
    const { team, lapTimes, finishTime } = race.ships[index];
    const isPlayer = index < race.players;
    const pilot = race.players === 1 ? 'You' : `P${index + 1}`;
    const total = formatTime(race.projectedTime(index));
    const row = textElement('tr', '', isPlayer ? 'is-player' : '');
    row.style.setProperty('--team', TEAMS[team].color);
    row.append(
      textElement('td', String(place + 1)),
      textElement('td', TEAMS[team].name + (isPlayer ? ` · ${pilot}` : '')),
      ...range(0, LAPS).map((lap) =>
        textElement('td', formatTime(lapTimes[lap]), lapTimes[lap] === fastest ? 'is-fastest' : ''),
      ),
      finishTime === null ? textElement('td', `≈ ${total}`, 'is-estimate') : textElement('td', total),
    );
    return row;
  });
  find('#standings tbody').replaceChildren(...rows);
  find('#records').replaceChildren(...notes.map((note) => textElement('li', note)));
  find('#verdict').textContent = verdictOf(order, race.players);
}

function verdictOf(order: number[], players: number): string {
  const place = order.findIndex((ship) => ship < players);
  if (players === 2) return `Player ${order[place] + 1} ${place ? 'takes the duel' : 'wins'}`;
  return place ? `${ordinal(place + 1)} place` : 'Victory';
}
