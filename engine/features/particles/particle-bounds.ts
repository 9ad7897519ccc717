import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Affine } from '../../math/transform.enums.js';
import { largest } from './over-life.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { PointBounds, scaleOf, writeEmptySphere } from './point-bounds.js';

/** Even with shear, a transform stretches nothing by more than √3 times its longest axis. */
const MOST_SHEAR = 1.74;

const birthplaces = /* @__PURE__ */ new PointBounds();

/**
 * Writes a world sphere that bounds an emitter's particles for their whole lives, including those of the
 * coming frame. It is centred on their birthplaces, so that emitters at one place sort in the same order from
 * every side.
 */
export function writeParticleSphere(emitter: ParticleEmitter, out: Float64Array, at: number): void {
  if (emitter.finished) return writeEmptySphere(out, at);
  const log = emitter._log;
  let lifetime = 0;
  let speed = 0;
  let scale = 0;
  let shape = 0;
  birthplaces.clear();
  if (emitter.rate > 0 || log.unplaced > 0) {
    // Within one frame, inherited velocity carries particles no further than the emitter itself has moved.
    birthplaces.add(log.lastPose(), Affine.Translation);
    birthplaces.add(log.pose(), Affine.Translation);
    scale = Math.max(scaleOf(log.lastPose()), scaleOf(log.pose()));
    lifetime = emitter.lifetime[1];
    speed = emitter.speed[1] * scale;
    shape = vec3.length(emitter.shapeSize);
  }
  let gravity = vec3.length(emitter.gravity);
  let { drag } = emitter;
  for (let emission = log.oldest; emission; emission = emission.next) {
    birthplaces.add(emission.places, 0);
    birthplaces.add(emission.places, 3);
    lifetime = Math.max(lifetime, emission.lifetime);
    speed = Math.max(speed, emission.speed);
    scale = Math.max(scale, emission.scale);
    shape = Math.max(shape, emission.shapeWidth);
    gravity = Math.max(gravity, emission.mostGravity);
    drag = Math.min(drag, emission.leastDrag);
  }

  const coasting = Math.min(lifetime, 1 / drag);
  const flight = speed * coasting + gravity * lifetime * Math.min(lifetime / 2, coasting);
  const streak = emitter.stretch * (speed + gravity * coasting);
  birthplaces.writeSphere(out, at);
  out[at + 3] += flight + streak + scale * ((MOST_SHEAR * shape) / 2 + Math.SQRT1_2 * largest(emitter.size));
  if (emitter.space === 'world') return;

  // In local space, all particles are born around the origin.
  const pose = emitter._pose();
  for (let axis = 0; axis < 3; axis++) out[at + axis] = pose[Affine.Translation + axis];
  out[at + 3] *= MOST_SHEAR * scaleOf(pose);
}
