import { lerp } from '../../maths/scalar.js';
import type { Difficulty } from '../state.js';

/** How well a rival flies. All rivals have the same craft, so this is all that sets the difficulty. */
export interface Skill {
  /** The share of top speed that it cruises at. From 1 up, it never lifts on a straight. */
  pace: number;
  /** The share of an air brake that it dares to use. */
  braking: number;
  /** The share of the racing line's swing that it follows. */
  line: number;
  /** The chance that it goes for a pad. */
  pads: number;
  /** The mean seconds from one use of boost to the next. */
  boostRest: number;
  /** The mean seconds between bursts of fire. */
  gunRest: number;
  /** The share of its pace that it gives up when far ahead of every player. */
  mercy: number;
}

/** The weakest and the strongest rival. */
const SKILLS: Record<Difficulty, [Skill, Skill]> = {
  easy: [
    { pace: 0.68, braking: 0, line: 0.3, pads: 0.1, boostRest: 90, gunRest: 14, mercy: 0.12 },
    { pace: 0.79, braking: 0, line: 0.6, pads: 0.3, boostRest: 50, gunRest: 9, mercy: 0.12 },
  ],
  normal: [
    { pace: 0.83, braking: 0.3, line: 0.6, pads: 0.4, boostRest: 40, gunRest: 9, mercy: 0.06 },
    { pace: 0.91, braking: 0.6, line: 0.9, pads: 0.7, boostRest: 26, gunRest: 6, mercy: 0.06 },
  ],
  hard: [
    { pace: 0.98, braking: 0.8, line: 0.8, pads: 0.6, boostRest: 30, gunRest: 6, mercy: 0 },
    { pace: 1.02, braking: 1, line: 1, pads: 0.9, boostRest: 20, gunRest: 4, mercy: 0 },
  ],
};

/** `talent` runs from 0, the weakest of a difficulty's rivals, to 1. */
export function skillOf(difficulty: Difficulty, talent: number): Skill {
  const [weakest, strongest] = SKILLS[difficulty];
  const skill = { ...weakest };
  for (const key of Object.keys(skill) as (keyof Skill)[])
    skill[key] = lerp(weakest[key], strongest[key], talent);
  return skill;
}
