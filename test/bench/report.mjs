const MEDIAN_COLUMNS = ['main', 'whole', 'draws', 'calls', 'triangles', 'build', 'ready', 'heap', 'frames'];
const COLUMNS = ['workload', 'adapter', 'cpu', 'spread%', ...MEDIAN_COLUMNS, 'diff%'];

/** A pixel differs when a channel is further off than this, out of 255. */
const CHANNEL_TOLERANCE = 24;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** One row for each trial that was measured. The first trial of a workload gives its reference picture. */
export function summarise(trials) {
  const measured = trials.filter((trial) => trial.rounds.length > 0);
  return measured.map(({ workload, adapter, rounds }) => {
    const column = (name) => rounds.map((round) => round[name]);
    const cpu = column('cpu');
    const reference = measured.find((trial) => trial.workload === workload);
    return {
      workload,
      adapter: adapter.label,
      cpu: median(cpu),
      'spread%': (100 * (Math.max(...cpu) - Math.min(...cpu))) / median(cpu),
      ...Object.fromEntries(MEDIAN_COLUMNS.map((name) => [name, median(column(name))])),
      'diff%': percentDiffering(rounds[0].rgba, reference.rounds[0].rgba),
      cpuByRound: cpu,
    };
  });
}

export function formatResults(rows) {
  return formatTable([COLUMNS, ...rows.map((row) => COLUMNS.map((name) => row[name]))], 2);
}

/** Each adapter's cpu as a multiple of scengine's. Empty unless scengine ran beside another adapter. */
export function formatRatios(rows) {
  const ours = rows.filter((row) => row.adapter === 'scengine');
  const peers = [...new Set(rows.map((row) => row.adapter))].filter((adapter) => adapter !== 'scengine');
  if (ours.length === 0 || peers.length === 0) return '';

  const lines = ours.map(({ workload, cpu }) => {
    const ratios = peers.map((adapter) => {
      const peer = rows.find((row) => row.workload === workload && row.adapter === adapter);
      return peer ? peer.cpu / cpu : '-';
    });
    return [workload, ...ratios];
  });
  const table = formatTable([['workload', ...peers], ...lines], 1);
  return `cpu as a multiple of scengine's (above 1, scengine is faster)\n${table}`;
}

function percentDiffering(a, b) {
  let differing = 0;
  for (let pixel = 0; pixel < a.length; pixel += 4) {
    const isOff = (channel) => Math.abs(a[pixel + channel] - b[pixel + channel]) > CHANNEL_TOLERANCE;
    if (isOff(0) || isOff(1) || isOff(2)) differing++;
  }
  return (100 * differing) / (a.length / 4);
}

/** Aligns the first `textColumns` to the left, and the rest to the right. */
function formatTable(rows, textColumns) {
  const cells = rows.map((row) => row.map(formatValue));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell, column) =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ')).join('\n');
}

function formatValue(value) {
  if (typeof value === 'string' || Number.isInteger(value)) return String(value);
  if (value < 10) return value.toFixed(2);
  return value.toFixed(value < 100 ? 1 : 0);
}
