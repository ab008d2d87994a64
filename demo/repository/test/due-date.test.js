import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dueDate } from '../src/due-date.js';

test('payment is due after the net days', () => {
  assert.equal(dueDate('2026-03-02', 30), '2026-04-01');
});

test('a due date on a weekend moves to Monday', () => {
  assert.equal(dueDate('2026-03-05', 30), '2026-04-06');
  assert.equal(dueDate('2026-03-06', 30), '2026-04-06');
});
