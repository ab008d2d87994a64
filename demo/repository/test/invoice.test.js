import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createInvoice } from '../src/invoice.js';

test('an invoice adds tax to its discounted lines', () => {
  const lines = [
    { unitCents: 1500, quantity: 2 },
    { unitCents: 100, quantity: 20 },
  ];
  assert.deepEqual(createInvoice({ issuedOn: '2026-03-02', netDays: 30, taxPercent: 20, lines }), {
    subtotalCents: 4900,
    taxCents: 980,
    totalCents: 5880,
    dueOn: '2026-04-01',
  });
});
