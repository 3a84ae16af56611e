// The order in which the build puts the functions of the browsers' module.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { likeBesideLike } from '../scripts/order.ts';

test('functions that share code become neighbours, and each comes once', () => {
  const bodies = ['first kind of code', 'OTHER INSTRUCTIONS', '', 'first kind of text', 'OTHER INSTRUMENTS'];
  assert.deepEqual(likeBesideLike(bodies.map((text) => Buffer.from(text))), [0, 3, 1, 4, 2]);
});
