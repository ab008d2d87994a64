import fc from 'fast-check';
import { expect, it } from 'vitest';
import { review } from '@/lib/patterns/review';
import { change, Table } from './table';

function inReview() {
  const table = new Table(review, 'review', 2);
  table.report('lead', 'Built.', change('first'));
  return table;
}

it('sends findings to the builder, and the mended commit back to the reviewer', () => {
  const table = inReview();
  const [findings] = table.report('reviewer', 'The empty list throws.\nVERDICT: FAIL');
  expect(findings).toMatchObject({
    handle: 'lead',
    from: 'lead.reviewer',
    text: expect.stringContaining('empty list'),
  });
  expect(table.report('lead', 'Mended.', change('second'))).toMatchObject([{ at: 'commit-second' }]);
  table.report('reviewer', 'VERDICT: PASS');
  expect(table.result?.commit).toBe('commit-second');
  expect(table.result?.veto).toBeUndefined();
  expect(table.board.phase).toBe('Passed review');
});

it('vetoes work that fails three reviews', () => {
  const table = inReview();
  while (!table.result) table.report(table.atWork[0]!, 'VERDICT: FAIL');
  expect(table.told('reviewer')).toHaveLength(3);
  expect(table.result.veto).toContain('3 rounds');
});

it('asks once for a verdict, then vetoes', () => {
  const table = inReview();
  table.report('reviewer', 'The tests pass.');
  table.report('reviewer', 'The tests pass.');
  expect(table.result?.veto).toContain('not stated');
});

it('does not take a pass from a reviewer who had mended the work itself', () => {
  const table = inReview();
  expect(table.report('reviewer', 'VERDICT: PASS', change('mended'))).toMatchObject([{ at: 'commit-first' }]);
  table.report('reviewer', 'VERDICT: FAIL');
  expect(table.atWork).toEqual(['lead']);
});

it('reviews again when the owner had the builder change the work during a review', () => {
  const table = inReview();
  table.report('lead', 'Also renamed it.', change('second'));
  expect(table.report('reviewer', 'VERDICT: PASS')).toMatchObject([{ type: 'direct', at: 'commit-second' }]);
});

it('vetoes every result but one whose very commit the reviewer passed', () => {
  const move = fc.record({
    report: fc.constantFrom('VERDICT: PASS', 'VERDICT: FAIL', 'Hm.'),
    ending: fc.constantFrom(...(['finished', 'finished', 'finished', 'stopped', 'failed'] as const)),
    edits: fc.boolean(),
    builderCutsIn: fc.boolean(),
  });
  const property = fc.property(fc.array(move, { minLength: 20, maxLength: 20 }), (moves) => {
    const table = new Table(review, 'review', 2);
    let passed: string | undefined;
    for (const [index, { report, ending, edits, builderCutsIn }] of moves.entries()) {
      if (table.result) break;
      const name = table.atWork[0]!;
      if (name === 'reviewer') {
        const isPass = report === 'VERDICT: PASS' && ending === 'finished';
        passed = isPass ? table.members.get('lead.reviewer') : undefined;
        if (builderCutsIn) table.report('lead', 'More.', change(`extra${index}`));
      }
      table.report(name, report, { ending, ...(edits && change(`${index}`)) });
    }
    expect(table.result!.commit).toBe(table.members.get('lead'));
    if (!table.result!.veto) expect(table.result!.commit).toBe(passed);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
