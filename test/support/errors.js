import { expect } from 'vitest';
import { EngineError } from 'scengine-ts';

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

/** Expects an `EngineError` of that code whose message has each of `words`, and returns it. */
export function expectError(action, code, ...words) {
  const error = thrownBy(action);
  expect(error).toBeInstanceOf(EngineError);
  expect(error.code, error.message).toBe(code);
  for (const word of words) expect(error.message).toContain(word);
  return error;
}
