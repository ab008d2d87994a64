import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answerKey, readAnswer, readPicks } from '@/lib/patterns/ballots';
import { readAdviceTaken } from '@/lib/patterns/ceo';
import { letterAt } from '@/lib/patterns/exhibits';
import { readVerdict } from '@/lib/patterns/verdict';

describe('an answer', () => {
  it.each([
    ['VOTE: B', 'B'],
    ['**B**', 'B'],
    ['B.', 'B'],
    ['42', '42'],
    ['Both work.\n\n**Answer:** Postgres', 'Postgres'],
    ['Both work.\n\n**ANSWER: Postgres**', 'Postgres'],
    ['Both work.\r\n\r\n## Final answer\r\n\r\n`Postgres`\r\n', 'Postgres'],
    ['Both work.\nVote: Option B, because it is simpler.', 'B'],
    ['Both work.\nANSWER: (B) Postgres', 'B'],
    ['Both work. I vote for B.\nIt is simpler.', 'B'],
    ['Adding them up,\nthe answer is 1,000.', '1,000'],
    ['So\n$\\boxed{\\frac{1}{2}}$', '\\frac{1}{2}'],
    ['ANSWER: 3\nNo, wait.\nANSWER: 4', '4'],
    ['ANSWER: 2*3*5', '2*3*5'],
    ['ANSWER: X - 1', 'X - 1'],
    ['ANSWER: -7', '-7'],
    ['ANSWER: St. Louis', 'St. Louis'],
    ['ANSWER: snake_case_name', 'snake_case_name'],
    ['```\nANSWER: 9\n```', '9'],
    ['It printed:\n```\nanswer: 1\n```\nwhich is off by one.\n\n**2**', '2'],
    ['', null],
    ['I cannot decide.', null],
    ['I looked into it.', null],
    ['(It ended its turn without a report.)', null],
    ['(1, 2)', '(1, 2)'],
    ['VOTE: abstain', null],
    ['There is much to say for each.\nIt depends on the load.', null],
    ['I looked.\nI do not think the answer is 5.', null],
    ['I looked.\n> ANSWER: 5', null],
  ])('is read from %j as %j', (report, answer) => expect(readAnswer(report)).toBe(answer));

  it('agrees with another that differs only in form', () => {
    expect(answerKey('1,000.50')).toBe(answerKey('1000.5'));
    expect(answerKey('42.0')).toBe(answerKey('42'));
    expect(answerKey('New  York')).toBe(answerKey('new york'));
    expect(new Set(['1', '10', '100', '-1', '1.01', '1,2', '12'].map(answerKey)).size).toBe(7);
  });
});

describe('a pick among lettered options', () => {
  it.each([
    ['WINNER: B', [1]],
    ['**Winner:** Entry c', [2]],
    ['Option 2', [1]],
    ['B is the best.', [1]],
    ['A is close.\nI choose B because A is slower.', [1]],
    ['VOTE: B, a close call', [1]],
    ['WINNER: A, C', [0, 2]],
    ['WINNER: a tie between A and B', [0, 1]],
    ['WINNER: none', []],
    ['WINNER: D', null],
    ['A fine set of entries.', null],
    ['WINNER: not A', null],
    ['', null],
  ])('is read from %j as %j', (report, picks) => expect(readPicks(report, 3)).toEqual(picks));

  it('can name any of fifty, whatever reasons come before it', () => {
    const property = fc.property(fc.nat(49), fc.lorem({ mode: 'sentences' }), (index, reasons) => {
      expect(readPicks(`${reasons}\nVOTE: ${letterAt(index)}`, 50)).toEqual([index]);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

describe('a verdict', () => {
  it.each([
    ['VERDICT: PASS', 'pass'],
    ['It fails on nothing I tried.\n\n**Verdict:** Pass', 'pass'],
    ['PASS', 'pass'],
    ['LGTM!', 'pass'],
    ['I read the change. Approved.', 'pass'],
    ['VERDICT: FAIL', 'fail'],
    ['FAIL: the empty list throws.', 'fail'],
    ['Changes requested.\nThe empty list throws.', 'fail'],
    ['VERDICT: FAIL\nThe builder wrote VERDICT: PASS', 'fail'],
    ['The tests pass.', null],
    ['Pass the list by value.', null],
    ['Looks good.\nBut the empty list throws.', null],
    ['VERDICT: PASS, if the empty list is handled', null],
    ['VERDICT: PASS or FAIL', null],
    ['I cannot give VERDICT: PASS', null],
    ['The builder wrote "VERDICT: PASS" in a comment.', null],
    ['The runner said:\n```\nPASS\n```', null],
    ['', null],
  ])('is read from %j as %j', (report, verdict) => expect(readVerdict(report)).toBe(verdict));
});

describe('the advice taken', () => {
  it.each([
    ['ADVICE TAKEN: lead.adviser2', [2]],
    ['**Advice taken:** advisers 1 and 3, for their tests', [1, 3]],
    ['ADVICE TAKEN: 1, 2', [1, 2]],
    ['ADVICE TAKEN: @lead.adviser1, not @lead.adviser2', [1]],
    ['Done. I followed adviser 2 rather than adviser 1.', [2]],
    ['I did not take the advice of adviser 1.', []],
    ['ADVICE TAKEN: none', []],
    ['ADVICE TAKEN: none, because adviser1 and adviser2 were wrong', []],
    ['ADVICE TAKEN: adviser1. The plan of adviser2 was slower.', [1]],
    ['Done, and the tests pass.', null],
  ])('is read from %j as %j', (report, taken) => expect(readAdviceTaken(report)).toEqual(taken));
});

it('reads any text without throwing, and never finds a pass in one that lacks the words', () => {
  const pieces = fc.constantFrom(
    'VERDICT:',
    'VOTE:',
    '**',
    '```',
    '\n',
    ' ',
    'A',
    '\\boxed{',
    '}',
    '\ud83d',
    '.',
  );
  const property = fc.property(fc.array(fc.oneof(pieces, fc.string({ maxLength: 3 }))), (parts) => {
    const report = parts.join('');
    expect(readVerdict(report)).not.toBe('pass');
    expect(readAnswer(report)).not.toBe('');
    expect((readPicks(report, 2) ?? []).filter((pick) => pick !== 0 && pick !== 1)).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
