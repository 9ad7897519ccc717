import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { DRIVERS } from '../../.config/drivers.mjs';
import { workloads } from './workloads.mjs';

/** The first adapter's picture is the reference for the others. */
const DEFAULT_ADAPTERS = ['three-plain', 'scengine', 'floor'];

const adapterFiles = readdirSync(new URL('adapters', import.meta.url)).filter((file) =>
  file.endsWith('.mjs'),
);
const ALL_ADAPTERS = [
  ...new Set([...DEFAULT_ADAPTERS, ...adapterFiles.map((file) => file.replace('.mjs', ''))]),
];
const ALL_WORKLOADS = Object.keys(workloads);
/** A million objects take the peers minutes and gigabytes. */
const DEFAULT_WORKLOADS = ALL_WORKLOADS.filter((name) => name !== 'metropolis');

export const HELP = `npm run bench -- [flags]

  --only a,b       Workloads, by default ${DEFAULT_WORKLOADS.join(', ')}. There is also metropolis
  --adapters a,b   Adapters, by default ${DEFAULT_ADAPTERS.join(', ')}. "name:variant" picks a variant
  --all            Every adapter: ${ALL_ADAPTERS.join(', ')}
  --driver name    swiftshader (the default), mesa, or gpu for the machine's own
  --scale 1        Multiplies the number of objects
  --rounds 3       How often each pair of workload and adapter is measured, each time in a new page
  --seconds 2      Time allowed for a round's warm-up, and again for its measured frames
  --json file      Also writes the results to this file
  --shots          Writes the adapters' pictures side by side to out/bench/<workload>.png
  --engine file    Measures this built entry file instead of building the engine

Columns. Times are milliseconds, as the median over rounds of the median over frames.

  cpu        Main-thread CPU time in a frame. It leaves out waiting and preemption, so ratios use it
  spread%    (max - min) / median of cpu over the rounds
  main       Wall time in a frame, with stalls on a full command buffer
  whole      main, plus draining the GPU
  draws      Draw calls in a frame. A multi-draw counts once
  calls      WebGL calls in a frame
  build      CPU time to build the scene and draw its first frame
  ready      The same in wall time, with the GPU drained
  heap       Megabytes of JavaScript heap and ArrayBuffers that those two add, after garbage collection
  frames     Frames measured in a round
  diff%      Pixels that differ from the first adapter's`;

/** Reads and checks the command line. */
export function parseOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      only: { type: 'string' },
      adapters: { type: 'string' },
      all: { type: 'boolean' },
      driver: { type: 'string', default: 'swiftshader' },
      scale: { type: 'string', default: '1' },
      rounds: { type: 'string', default: '3' },
      seconds: { type: 'string', default: '2' },
      json: { type: 'string' },
      shots: { type: 'boolean' },
      engine: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.all && values.adapters) throw new Error('Give either --all or --adapters, not both.');

  const chosenWorkloads = values.only?.split(',') ?? DEFAULT_WORKLOADS;
  const labels = values.adapters?.split(',') ?? (values.all ? ALL_ADAPTERS : DEFAULT_ADAPTERS);
  const adapters = labels.map((label) => {
    const [name, variant] = label.split(':');
    return { label, name, variant };
  });
  for (const name of chosenWorkloads) checkKnown('workload', name, ALL_WORKLOADS);
  for (const { name } of adapters) checkKnown('adapter', name, ALL_ADAPTERS);
  checkKnown('driver', values.driver, Object.keys(DRIVERS));

  return {
    ...values,
    workloads: chosenWorkloads,
    adapters,
    scale: positiveNumber('scale', values.scale),
    rounds: positiveNumber('rounds', values.rounds),
    seconds: positiveNumber('seconds', values.seconds),
  };
}

function checkKnown(kind, name, known) {
  if (!known.includes(name)) {
    throw new Error(`There is no ${kind} "${name}". Choose from ${known.join(', ')}.`);
  }
}

function positiveNumber(flag, text) {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new Error(`--${flag} must be a positive number, not "${text}".`);
}
