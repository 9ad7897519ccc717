import type { Pass } from '../render/pass.js';

export const hdrEffectsPass: Pass = {
  name: 'hdrEffects',
  reads: ['light'],
  writes: ['light'],
  applies: (frame) => frame.effects.has('hdr'),
  run: (frame) => frame.effects.run('hdr'),
};

export const screenFiltersPass: Pass = {
  name: 'screenFilters',
  reads: ['display'],
  writes: ['display'],
  applies: (frame) => !frame.destination.hdr && frame.effects.has('screen'),
  run: (frame) => frame.effects.run('screen'),
};
