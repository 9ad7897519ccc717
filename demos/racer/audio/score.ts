// The music, as the notes that start on each sixteenth of a loop of four bars.
import type { CourseId } from '../courses/course.js';
import { LAPS, type RaceState } from '../sim/state.js';
import type { Note } from './effects.js';

/** Each adds to the one before: chords and an arpeggio, a bass, drums, and a tune. */
export type Mood = 'calm' | 'grid' | 'race' | 'finalLap';

interface Theme {
  beatsPerMinute: number;
  /** In hertz. */
  tonic: number;
  /** The root of each bar's chord, and the tune's eighths, as degrees of the minor scale. */
  chords: number[];
  tune: (number | null)[];
}

const MINOR = [0, 2, 3, 5, 7, 8, 10];
const THEMES: Record<CourseId, Theme> = {
  canyon: { beatsPerMinute: 132, tonic: 55, chords: [0, 5, 2, 6], tune: [4, null, 4, 2, 7, null, 4, 3] },
  city: { beatsPerMinute: 142, tonic: 46.25, chords: [0, 0, 5, 4], tune: [7, 4, null, 7, 8, 7, 4, null] },
  orbit: { beatsPerMinute: 124, tonic: 49, chords: [0, 2, 6, 3], tune: [0, null, 4, null, 8, 7, null, 4] },
  caverns: { beatsPerMinute: 128, tonic: 41.2, chords: [0, 3, 5, 4], tune: [7, null, 9, 8, 7, null, 4, 2] },
};
const ARPEGGIO = [0, 4, 7, 2, 4, 9, 7, 4];
/** The last lap is played so many times faster, and a tone higher. */
const HURRY = 1.08;

export function moodOf({ players, ships, time, isOver }: RaceState): Mood {
  if (players === 0 || isOver) return 'calm';
  if (time < 0) return 'grid';
  return ships.slice(0, players).some(({ lapTimes }) => lapTimes.length >= LAPS - 1) ? 'finalLap' : 'race';
}

export function secondsPerStep(course: CourseId, mood: Mood): number {
  return 15 / THEMES[course].beatsPerMinute / (mood === 'finalLap' ? HURRY : 1);
}

/** `boost`, from 0 to 1, opens the filters and doubles the cymbals. */
export function notesAt(step: number, course: CourseId, mood: Mood, boost: number): Note[] {
  const { tonic, chords, tune } = THEMES[course];
  const length = secondsPerStep(course, mood);
  const root = chords[Math.floor(step / 16) % chords.length];
  const pitch = (degree: number, octave: number): number => {
    const semitones = MINOR[(root + degree) % 7] + (mood === 'finalLap' ? 2 : 0);
    return tonic * 2 ** (octave + Math.floor((root + degree) / 7) + semitones / 12);
  };
  const notes: Note[] = [];
  if (step % 16 === 0) {
    for (const degree of [0, 2, 4])
      notes.push({
        wave: 'sawtooth',
        from: pitch(degree, 2),
        seconds: 26 * length,
        attack: 5 * length,
        gain: 0.05,
        brightness: 900,
      });
  }
  if (step % 2 === 0 || mood !== 'calm') {
    const degree = ARPEGGIO[(mood === 'calm' ? step / 2 : step) % ARPEGGIO.length];
    notes.push({
      wave: 'square',
      from: pitch(degree, 2),
      seconds: 3 * length,
      gain: 0.045,
      brightness: 1300 + 3500 * boost,
    });
  }
  if (mood === 'calm') return notes;
  if (step % 4 !== 1)
    notes.push({
      wave: 'sawtooth',
      from: pitch(0, step % 8 === 6 ? 1 : 0),
      seconds: 2 * length,
      gain: 0.16,
      brightness: 450,
    });
  if (mood === 'grid') return notes;
  if (step % 4 === 0) notes.push({ wave: 'sine', from: 150, to: 42, seconds: 0.22, gain: 0.4 });
  if (step % 8 === 4) notes.push({ wave: 'noise', from: 5000, to: 1500, seconds: 0.2, gain: 0.22 });
  if (step % 4 === 2 || boost > 0.5) notes.push({ wave: 'noise', from: 14_000, seconds: 0.05, gain: 0.08 });
  const degree = mood === 'finalLap' && step % 2 === 0 ? tune[(step / 2) % tune.length] : null;
  if (degree !== null)
    notes.push({
      wave: 'sawtooth',
      from: pitch(degree, 3),
      seconds: 5 * length,
      gain: 0.09,
      brightness: 2600,
    });
  return notes;
}
