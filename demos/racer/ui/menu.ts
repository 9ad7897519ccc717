import { COURSES, medalsFor } from '../courses/catalogue.js';
import type { Course, CourseId } from '../courses/course.js';
import type { Settings } from '../storage/format.js';
import type { Saves } from '../storage/saves.js';
import type { Trouble } from '../storage/slot.js';
import { copyOf, find, findAll } from './dom.js';
import { Outline } from './outline.js';
import { formatTime, ordinal } from './wording.js';

type ChangeSetting = <Name extends keyof Settings>(name: Name, value: Settings[Name]) => void;

const TROUBLES: Record<Trouble, string> = {
  blocked: 'This browser blocks storage, so times and settings last only until you leave.',
  full: 'Storage is full, so some progress is not being saved.',
  damaged: 'Some saved data is damaged. It is left as it is, so some progress is not being saved.',
  newer: 'Some saved data is from a newer version. It is left as it is, so some progress is not being saved.',
};

export function addCourseCards(courseOf: (id: CourseId) => Course): void {
  for (const { id, name, blurb } of COURSES) {
    const card = copyOf('#course-card');
    const { path } = courseOf(id);
    const outline = new Outline(path);
    card.setAttribute('value', id);
    find('strong', card).textContent = name;
    find('.blurb', card).textContent = blurb;
    find('path', card).setAttribute('d', outline.shape);
    find('circle', card).style.translate = outline.translation(path.pointAt(0));
    find('#courses').append(card);
  }
}

/** A control with a `data-setting` is a slider, a switch, or a button that stands for its `value`. */
export function listenToSettings(change: ChangeSetting): void {
  for (const control of findAll<HTMLInputElement | HTMLButtonElement>('[data-setting]')) {
    control.addEventListener(control instanceof HTMLInputElement ? 'input' : 'click', () => {
      const number = Number(control.value);
      const choice = Number.isNaN(number) ? control.value : number;
      const value = control.role === 'switch' ? control.ariaChecked !== 'true' : choice;
      change(control.dataset.setting as keyof Settings, value as Settings[keyof Settings]);
    });
  }
}

export function showSettings(settings: Settings): void {
  for (const control of findAll<HTMLInputElement | HTMLButtonElement>('[data-setting]')) {
    const value = String(settings[control.dataset.setting as keyof Settings]);
    if (control instanceof HTMLInputElement) control.value = value;
    else if (control.role === 'switch') control.ariaChecked = value;
    else control.ariaPressed = String(control.value === value);
  }
  find('#silence').toggleAttribute('hidden', !settings.muted);
  for (const label of findAll('.difficulty-name')) label.textContent = settings.difficulty;
  find('#statistics').hidden = !settings.statistics;
  document.body.dataset.calm = String(settings.reducedMotion);
  document.body.dataset.players = String(settings.players);
}

export function showCourseName(course: CourseId): void {
  const { name } = COURSES.find(({ id }) => id === course)!;
  for (const label of findAll('.course-name')) label.textContent = name;
}

export function offerTwoPlayers(hasRoom: boolean): void {
  find('#players').hidden = !hasRoom;
}

/** Shows a few words for a moment, on any screen. */
export function announce(text: string): void {
  const notice = find('#notice');
  notice.textContent = text;
  notice.animate({ opacity: [1, 1, 1, 0] }, 1800);
}

/** The best times and medals on the cards, the state of the championship, and a line about anything that is not being saved. */
export function showSaves(saves: Saves, settings: Settings): void {
  for (const { id } of COURSES) {
    const { lap, race } = saves.times(id);
    find(`.card[value=${id}] .best-lap`).textContent = formatTime(lap?.lapTime);
    find(`.card[value=${id}] .best-race`).textContent = formatTime(race?.[settings.difficulty]);
    const { won, next } = medalsFor(id, saves.bestRace(id));
    const medal = find(`.card[value=${id}] .medal`);
    medal.dataset.medal = medal.textContent = won ?? '';
    find(`.card[value=${id}] .next-medal`).textContent = next?.medal ?? '';
    find(`.card[value=${id}] .next-time`).textContent = next ? formatTime(next.time).slice(0, -3) : '';
  }
  const { rounds, best } = saves.championship(settings);
  const begun = rounds.length > 0 ? `Round ${rounds.length + 1} of ${COURSES.length}` : '';
  find('#season').textContent = begun || (best ? `Best: ${ordinal(best)}` : `${COURSES.length} races`);
  const text = saves.trouble ? TROUBLES[saves.trouble] : '';
  for (const line of findAll('.saving')) if (line.textContent !== text) line.textContent = text;
}
