import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rows } from '@/lib/db/rows';
import * as tables from '@/lib/db/schema/ledger';
import { fundsFor, largestOutput } from '@/lib/ledger/call-size';
import { type Charge, type Lease, Ledger, type Reservation } from '@/lib/ledger/ledger';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';

const USAGE = { input: 1, output: 1, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0, usOnly: false };

function openLedger(cap: number) {
  const root = {
    id: 'run',
    runId: 'run',
    parentId: null,
    ceiling: cap,
    granted: null,
    setAside: 0,
    spent: 0,
    assumed: 0,
    reserved: 0,
  };
  const leases = new Rows<Lease>(tables.leases, [root]);
  const calls = new Rows<Reservation>(tables.reservations, []);
  const charges: Charge[] = [];
  return {
    ledger: new Ledger('run', leases, calls, (charge) => charges.push(charge)),
    leases,
    calls,
    charges,
  };
}

const move = fc.record({
  kind: fc.constantFrom('open', 'carve', 'release', 'call', 'call', 'settle', 'refuse', 'lose'),
  pick: fc.nat(),
  amount: fc.nat(600),
});

test('whatever is opened, carved, reserved and settled, no lease passes its ceiling and no money goes missing', () => {
  const property = fc.property(
    fc.nat(2000),
    fc.array(move, { maxLength: 120, size: 'max' }),
    (cap, moves) => {
      const { ledger, leases, calls, charges } = openLedger(cap);
      for (const [n, { kind, pick, amount }] of moves.entries()) {
        const lease = leases.all()[pick % leases.size]!;
        const call = calls.all()[pick % calls.size];
        if (kind === 'open') ledger.open(`lease${n}`, lease.id, amount % 3 === 0 ? null : amount);
        else if (kind === 'carve' && lease.parentId) ledger.carve(lease, amount % 50);
        else if (kind === 'release') ledger.release(lease);
        else if (kind === 'call') {
          const reserve = () => ledger.reserveCall(`call${n}`, lease, 'model', amount);
          if (amount > ledger.available(lease)) expect(reserve).toThrow(RangeError);
          else reserve();
        } else if (call) {
          const bill = { cost: Math.min(amount, call.amount), usage: USAGE };
          ledger.settleCall(call.id, kind === 'refuse' ? 'nothing' : kind === 'lose' ? 'unknown' : bill);
        }

        for (const each of leases.all())
          expect(each.spent + each.reserved).toBeLessThanOrEqual(each.ceiling ?? cap);
        expect(ledger.root.reserved).toBeGreaterThanOrEqual(
          calls.all().reduce((sum, each) => sum + each.amount, 0),
        );
      }

      for (const call of calls.all()) ledger.settleCall(call.id, 'unknown');
      ledger.releaseAll();
      expect(leases.filter((lease) => lease.reserved !== 0)).toEqual([]);
      expect(ledger.root.spent).toBe(charges.reduce((sum, charge) => sum + charge.amount, 0));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('money set aside for one lease is out of its sibling’s reach until it is released', () => {
  const { ledger } = openLedger(100);
  const [first, second] = [ledger.open('first', 'run', 70), ledger.open('second', 'run', null)];
  ledger.carve(first, 0);
  ledger.reserveCall('call', first, 'model', 50);
  ledger.settleCall('call', { cost: 20, usage: USAGE });
  expect([ledger.available(first), ledger.available(second), ledger.room(second)]).toEqual([50, 30, 80]);
  ledger.release(first);
  expect([ledger.available(first), ledger.available(second)]).toEqual([50, 80]);
});

test('a call is given the largest output that its funds cover', () => {
  const call = fc.record({
    model: fc.constantFrom(...DEFAULT_CATALOG),
    inputTokens: fc.nat(200_000),
    keepBack: fc.nat(2),
  });
  const property = fc.property(call, fc.nat(2e9), (drawn, funds) => {
    const tokens = largestOutput(drawn, 32_000, funds);
    if (tokens > 0) expect(fundsFor(drawn, tokens)).toBeLessThanOrEqual(funds);
    if (tokens < 32_000) expect(fundsFor(drawn, tokens + 1)).toBeGreaterThan(funds);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
