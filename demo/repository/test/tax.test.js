import assert from 'node:assert/strict';
import { test } from 'node:test';
import { taxOn } from '../src/tax.js';

test('tax is a percentage of the amount', () => {
  assert.equal(taxOn(10_000, 20), 2000);
});

test('tax rounds to the nearest cent', () => {
  assert.equal(taxOn(1999, 20), 400);
  assert.equal(taxOn(1001, 20), 200);
});

test('a negative rate is refused', () => {
  assert.throws(() => taxOn(100, -1), RangeError);
});
