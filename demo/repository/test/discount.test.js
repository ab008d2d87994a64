import assert from 'node:assert/strict';
import { test } from 'node:test';
import { discountPercent } from '../src/discount.js';

test('a small order has no discount', () => {
  assert.equal(discountPercent(9), 0);
});

test('a large order gets the best tier it reaches', () => {
  assert.equal(discountPercent(75), 10);
});

test('a tier starts at its own quantity', () => {
  assert.deepEqual([10, 50, 100].map(discountPercent), [5, 10, 15]);
});
