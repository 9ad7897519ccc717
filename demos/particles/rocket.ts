import { exhaust, explosion, Node, PointLight, smoke, sparks, Trail } from 'scengine-ts';

const FLIGHT_SECONDS = 1.1;
const BURN_SECONDS = 2.5;

/** A rocket and the blast where it lands, which can be fired again and again. */
export class Rocket extends Node {
  readonly #body = this.add(new Node());
  readonly #motor = this.#body.add(
    exhaust({
      color: [
        [9, 6, 2],
        [4, 0.8, 0.1],
      ],
      scale: 2,
      rate: 0,
    }),
  );
  readonly #fumes = this.#body.add(
    smoke({
      rate: 0,
      lifetime: [1.4, 2.2],
      speed: 0.5,
      spread: Math.PI,
      size: [0.9, 2.2, 3],
      color: [
        [0.9, 0.6, 0.45],
        [0.4, 0.32, 0.36],
        [0.3, 0.25, 0.32],
      ],
      opacity: [0.8, 0.4, 0],
    }),
  );
  readonly #streak = this.#body.add(
    new Trail({
      color: [
        [8, 4, 1],
        [2, 0.3, 0.05],
      ],
      width: [0.45, 0.1],
      lifetime: 0.3,
    }),
  );

  readonly #site = this.add(new Node());
  readonly #fireball = this.#site.add(explosion({ scale: 3.8 }).reset());
  readonly #embers = this.#site.add(
    sparks({ rate: 0, scale: 3.6, spread: 1.4, lifetime: [0.8, 2.2], gravity: [0, -16, 0] }),
  );
  readonly #plume = this.#site.add(
    smoke({
      rate: 0,
      scale: 3.5,
      color: [[2.6, 0.7, 0.05], [0.08, 0.03, 0.02], '#221e24', '#2c2830', '#38343c', '#403c48'],
    }),
  );
  readonly #flash = this.#site.add(
    new PointLight({ position: [0, 5, 0], color: '#ff8a3a', intensity: 0, range: 110 }),
  );

  #from = [0, 0, 0];
  #to = [0, 0, 0];
  #age = Infinity;

  fire(from: number[], to: number[]): void {
    [this.#from, this.#to, this.#age] = [from, to, 0];
    // It jumps to the launcher, which must leave no streak.
    this.#streak.reset();
    this.#fumes.reset();
  }

  update(delta: number): void {
    const wasFlying = this.#age < FLIGHT_SECONDS;
    this.#age += delta;
    const isFlying = this.#age < FLIGHT_SECONDS;
    if (wasFlying) {
      const share = Math.min(this.#age / FLIGHT_SECONDS, 1);
      this.#body.setPosition(this.#placeAt(share)).lookAt(this.#placeAt(share + 0.01));
    }
    if (wasFlying && !isFlying) {
      this.#site.setPosition(this.#to);
      this.#fireball.burst(80);
      this.#embers.burst(260);
    }
    const sinceBlast = this.#age - FLIGHT_SECONDS;
    this.#motor.rate = isFlying ? 200 : 0;
    // Emitters are ordered as wholes, so fumes that reached into the fireball would show over it.
    this.#fumes.rate = this.#age < 0.85 * FLIGHT_SECONDS ? 160 : 0;
    this.#plume.rate = !isFlying && sinceBlast < BURN_SECONDS ? 10 : 0;
    this.#flash.intensity = isFlying ? 0 : 5000 * Math.exp(-3 * sinceBlast);
  }

  /** An arc, with a corkscrew about it. */
  #placeAt(share: number): number[] {
    const swing = Math.sin(Math.PI * share);
    const aside = [1.6 * swing * Math.cos(11 * share), swing * (8 + 1.6 * Math.sin(11 * share)), 0];
    return this.#from.map((start, axis) => start + (this.#to[axis] - start) * share + aside[axis]);
  }
}
