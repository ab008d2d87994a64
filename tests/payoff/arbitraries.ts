import fc from 'fast-check';
import { EFFORTS, PATTERNS } from '@/lib/core/words';
import { ANCHORS, type PayoffRow, REFEREE_AUTHORS } from '@/lib/payoff/row';

const AWKWARD = [...`=+-@＝'",;|\t\r\n a1é😀\\`];

export const awkwardText = fc.string({ unit: fc.constantFrom(...AWKWARD), minLength: 1, maxLength: 8 });

/** Text as an import yields it: trimmed, and not the remains of an open quote. */
const name = awkwardText.filter((text) => text === text.trim() && !/^".*[\r\n]/.test(text));
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 3 });
const amount = maybe(fc.double({ min: 0, max: 1e9, noNaN: true }));
const width = fc.integer({ min: 1, max: 10_000 });
const pattern = fc.constantFrom(...PATTERNS);

export const anyRow: fc.Arbitrary<PayoffRow> = fc.record({
  taskType: name,
  taskId: name,
  pattern,
  model: name,
  width: maybe(width),
  success: fc.boolean(),
  costUsd: amount,
  effort: maybe(fc.constantFrom(...EFFORTS)),
  capUsd: amount,
  failedRungs: fc.array(
    fc.record({ pattern, model: fc.constantFrom('small', 'my model 2', 'a;=b'), width }),
    { maxLength: 3 },
  ),
  seconds: amount,
  anchor: fc.constantFrom(...ANCHORS),
  refereeBy: maybe(fc.constantFrom(...REFEREE_AUTHORS)),
  predicted: maybe(fc.double({ min: 0, max: 1, noNaN: true })),
  planningUsd: amount,
  runId: maybe(fc.nat().map((number) => `run_${number}`)),
  at: maybe(fc.date({ min: new Date('2000-01-01'), max: new Date('2100-01-01'), noInvalidDate: true })),
});
