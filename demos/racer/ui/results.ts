import { COURSES } from '../courses/catalogue.js';
import { range } from '../maths/scalar.js';
import type { Table } from '../sim/championship.js';
import type { Race } from '../sim/race.js';
import { LAPS, TEAMS } from '../sim/state.js';
import { find, textElement } from './dom.js';
import { formatTime, ordinal } from './wording.js';

/** Ships that are still out on the course have an estimate for a time. `notes` go above the table. */
export function showResults(race: Race, notes: readonly string[], table: Table | null): void {
  const fastest = Math.min(...race.ships.flatMap((ship) => ship.lapTimes));
  const order = race.finishingOrder;
  const rows = order.map((index, place) => {
    const { team, lapTimes, finishTime, isRetired } = race.ships[index];
    const total = formatTime(race.projectedTime(index));
    const row = rowOf(team, place, race.players);
    row.append(
      ...range(0, LAPS).map((lap) =>
        textElement('td', formatTime(lapTimes[lap]), lapTimes[lap] === fastest ? 'is-fastest' : ''),
      ),
      finishTime === null
        ? textElement('td', isRetired ? 'Retired' : `≈${total}`, 'is-estimate')
        : textElement('td', total),
    );
    return row;
  });
  find('#standings tbody').replaceChildren(...rows);
  find('#records').replaceChildren(...notes.map((note) => textElement('li', note)));
  find('#verdict').textContent = verdictOf(order, race.players);
  find('#results').dataset.kind = table ? (table.isFinal ? 'final' : 'round') : 'race';
  if (table) showTable(table, race.players);
}

function showTable({ rows, roundCount, isFinal }: Table, players: number): void {
  find('#points tbody').replaceChildren(
    ...rows.map(({ team, last, total }, place) => {
      const row = rowOf(team, place, players);
      row.append(textElement('td', `+${last}`), textElement('td', String(total)));
      return row;
    }),
  );
  find('#points caption').textContent = `Championship, after round ${roundCount} of ${COURSES.length}`;
  if (!isFinal) return;
  const place = rows.findIndex(({ team }) => team < players);
  const who = players === 2 ? `Player ${rows[place].team + 1}: ` : '';
  find('#verdict').textContent = who + (place ? `${ordinal(place + 1)} overall` : 'Champion');
}

/** The players have the first teams. */
function rowOf(team: number, place: number, players: number): HTMLElement {
  const isPlayer = team < players;
  const pilot = players === 1 ? 'You' : `P${team + 1}`;
  const row = textElement('tr', '', isPlayer ? 'is-player' : '');
  row.style.setProperty('--team', TEAMS[team].color);
  row.append(
    textElement('td', String(place + 1)),
    textElement('td', TEAMS[team].name + (isPlayer ? ` · ${pilot}` : '')),
  );
  return row;
}

function verdictOf(order: number[], players: number): string {
  const place = order.findIndex((ship) => ship < players);
  if (players === 2) return `Player ${order[place] + 1} ${place ? 'takes the duel' : 'wins'}`;
  return place ? `${ordinal(place + 1)} place` : 'Victory';
}
