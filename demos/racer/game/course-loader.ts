import type { Course } from '../courses/course.js';

/** Loads one course at a time. Of those asked for meanwhile, only the last is loaded. */
export class CourseLoader {
  /** The course that can be drawn. It is null while one loads, and after a failure. */
  ready: Course | null = null;
  readonly #load: (course: Course) => Promise<void>;
  readonly #onReady: (course: Course) => void;
  #wanted: Course | null = null;
  #isBusy = false;

  constructor(load: (course: Course) => Promise<void>, onReady: (course: Course) => void) {
    this.#load = load;
    this.#onReady = onReady;
  }

  /** Calls `onReady` at once if the course is loaded. It rejects if the last one asked for fails. */
  async request(course: Course): Promise<void> {
    this.#wanted = course;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      while (this.ready !== this.#wanted) await this.#attempt(this.#wanted);
    } finally {
      this.#isBusy = false;
    }
    this.#onReady(this.#wanted);
  }

  async #attempt(course: Course): Promise<void> {
    this.ready = null;
    try {
      await this.#load(course);
      this.ready = course;
    } catch (error) {
      if (course === this.#wanted) throw error;
    }
  }
}
