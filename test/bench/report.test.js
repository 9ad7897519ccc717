import { expect, test } from 'vitest';
import { parseOptions } from './options.mjs';
import { formatRatios, summarise } from './report.mjs';

function trial(workload, label, times, rgba = [0, 0, 0, 255, 0, 0, 0, 255]) {
  return { workload, adapter: { label }, rounds: times.map((cpu) => ({ cpu, rgba })) };
}

test("a row has the median, the spread, and the difference from its workload's first picture", () => {
  const oneOfTwoPixelsOff = [24, 0, 0, 255, 0, 0, 25, 255];
  const rows = summarise([
    trial('city', 'three-plain', [40, 60, 50]),
    trial('city', 'scengine', [1, 3], oneOfTwoPixelsOff),
  ]);
  expect(rows).toMatchObject([
    { cpu: 50, 'spread%': 40, 'diff%': 0 },
    { cpu: 2, 'spread%': 100, 'diff%': 50 },
  ]);
});

test("ratios divide each adapter's cpu by scengine's on the same workload", () => {
  const rows = summarise([
    trial('city', 'three-plain', [50]),
    trial('city', 'scengine', [2]),
    trial('city', 'floor', [1]),
    trial('glass', 'three-plain', [30]),
    trial('glass', 'scengine', [3]),
    trial('glass', 'floor', []),
  ]);
  const [, ...lines] = formatRatios(rows).split('\n');
  expect(lines.map((line) => line.split(/ +/))).toEqual([
    ['workload', 'three-plain', 'floor'],
    ['city', '25', '0.50'],
    ['glass', '10', '-'],
  ]);
});

test('a mistyped flag is refused before anything is installed', () => {
  expect(() => parseOptions(['--only', 'town'])).toThrow(/no workload "town".*city/);
  expect(() => parseOptions(['--adapters', 'four'])).toThrow(/no adapter "four".*three-plain/);
  expect(() => parseOptions(['--scale', '0'])).toThrow(/--scale must be a positive number/);
});
