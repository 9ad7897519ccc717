// Runs before each file of browser tests.
import { afterEach, expect } from 'vitest';
import { makeContextsStrict, violations } from './strict-context.js';

makeContextsStrict();
afterEach(() => expect(violations.splice(0), 'what real drivers would punish').toEqual([]));
