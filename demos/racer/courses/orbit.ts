import type { SpaceCourse } from './course.js';
import { rockField } from './orbit/rock-field.js';
import { route } from './orbit/route.js';
import { stationParts } from './orbit/station.js';

/** Through the station's hub, out around the belt's giants, and home between the spokes and through the shipyard. */
export function orbit(): SpaceCourse {
  const { path, checkpoints } = route();
  return {
    id: 'orbit',
    mode: 'space',
    path,
    checkpoints,
    gateRadius: 28,
    rocks: rockField(path, checkpoints),
    station: stationParts(),
  };
}
