import { expect, test } from 'vitest';
import { PassRunner } from '../../engine/render/pass.js';

test('passes run in order, once, and only if something reads them', () => {
  const ran = [];
  const pass = (name, reads, writes, more) => ({ name, reads, writes, run() {}, ...more });
  const passes = [
    pass('unread', [], ['a']),
    pass('asked for late', [], ['b']),
    pass('only read by a pass that does not apply', [], ['c']),
    pass('first writer', [], ['scene']),
    pass('does not apply', ['c', 'scene'], ['scene'], { applies: () => false }),
    pass('second writer', ['scene'], ['scene'], { run: () => runner.produce('b') }),
    pass('last', ['scene', 'b'], ['output']),
  ];
  const runner = new PassRunner(passes, {}, ({ name, run }) => {
    ran.push(name);
    run();
  });
  runner.produce('output');
  expect(ran).toEqual(['first writer', 'second writer', 'asked for late', 'last']);
});
