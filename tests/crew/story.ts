import { type Move, say, use } from '@/simulator/moves';
import type { Script, Seen } from '@/simulator/simulator';
import { cast } from '../support/cast';

// A shop whose refunds have no ceiling, and a scripted crew that mends it.

export const NEED = 'A refund can be more than what was paid. Cap it.';
export const BUG = 'exports.refund = (paid, asked) => asked;\n';
export const FIX = 'exports.refund = (paid, asked) => Math.min(paid, Math.max(0, asked));\n';
export const TEST_FILE = 'test/refund.test.js';
export const TEST_COMMAND = `node --test --test-reporter=tap ${TEST_FILE}`;
export const SHOP = { 'refund.js': BUG, 'refunds.log': '2027-01-03T09:14:00Z refunded 900 of 100\n' };

export const testsOf = (cases: Record<string, string>) =>
  [
    "const { test } = require('node:test');",
    "const { equal } = require('node:assert');",
    "const { refund } = require('../refund.js');",
    ...Object.entries(cases).map(([name, body]) => `test('${name}', (t) => ${body});`),
    '',
  ].join('\n');

const CAP = { 'is capped': 'equal(refund(100, 900), 100)' };
/** Fails on the base, and stays green when the floor is deleted. */
export const WEAK_TESTS = testsOf(CAP);
export const FULL_TESTS = testsOf({ ...CAP, 'is never negative': 'equal(refund(100, -5), 0)' });

export const write = (path: string, content: string) => use('write_file', { path, content });
export const bash = (command: string) => use('bash', { command });
export const block = (value: object) => say(`Here it is.\n\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``);

export const FACT = 'refund returns whatever is asked';
export const audit = (more: object = {}) =>
  block({
    finding: 'actionable',
    radius: 'live',
    summary: 'Refunds have no ceiling.',
    facts: [
      { text: FACT, receipts: [{ at: 'refund.js:1', quote: '=> asked' }] },
      { text: 'It has happened', receipts: [{ command: 'cat refunds.log', quote: '2027-01-03T09:14:00Z' }] },
    ],
    options: [{ text: 'Clamp the amount', odds: 0.9 }],
    risk: 'Goodwill refunds may be meant to pass the amount paid.',
    ...more,
  });

export const slice = (more: object = {}) => ({
  title: 'Cap refunds',
  spec: '`refund(paid, asked)` in refund.js returns the amount asked, but never more than was paid or less than 0.',
  proof: 'A refund of 900 on 100 gives 100.',
  rollback: 'Revert the merge.',
  ...more,
});

export const built = (more: object = {}) => block({ claims: [], calls: [], ...more });
export const tested = block({ command: TEST_COMMAND });

export const FLOOR = {
  path: 'refund.js',
  find: 'Math.max(0, asked)',
  replace: 'asked',
  defence: 'the floor at 0',
};
export const finding = (severity: string, lane: string, scenario: string, at = 'refund.js:1') => ({
  severity,
  lane,
  scenario,
  receipts: [at],
});

export const commitUnderReview = (seen: Seen) =>
  [...seen.allText.matchAll(/Review commit (\w{40})/g)].at(-1)![1];

/** Gives these reviews in turn, each on the commit that it was last asked about, and then approves. */
export function reviews(...given: object[]): Script {
  return (seen) => block({ commit: commitUnderReview(seen), verdict: 'APPROVE', ...given.shift() });
}

/** Plays moves in turn, across conversations. */
export const inTurn =
  (...moves: Move[]): Script =>
  () =>
    moves.shift() ?? say('Done.');

type Parts = Partial<Record<'scout' | 'lead' | 'builder' | 'tester' | 'reviewer', Move[] | Script>>;

/** A crew that does everything right, but for the parts given. */
export const crewOf = (parts: Parts = {}): Script =>
  cast({
    'lead.scout': parts.scout ?? [audit()],
    lead: parts.lead ?? [block({ slices: [slice()] })],
    'lead.builder': parts.builder ?? [write('refund.js', FIX), built()],
    'lead.tester': parts.tester ?? [write(TEST_FILE, FULL_TESTS), tested],
    'lead.reviewer': parts.reviewer ?? reviews(),
  });

export const FALSE_GREEN = 'A negative refund would charge the customer, and no test would notice';
export const MINOR = 'An amount that is not a number gives NaN';

/** The first tests are falsely green, which a mutation shows, and the second round is approved. */
export function twoRoundCrew(): Script {
  const rulings = [{ call: 1, ruling: 'accept', reason: 'The spec says nothing of errors.' }];
  const minors = [finding('LOW', 'code', MINOR), finding('POLISH', 'code', 'Rename asked')];
  return crewOf({
    builder: [
      write('refund.js', FIX),
      built({ claims: ['node --check refund.js'], calls: [{ text: 'Clamps silently instead of throwing' }] }),
    ],
    tester: [write(TEST_FILE, WEAK_TESTS), tested, write(TEST_FILE, FULL_TESTS), tested],
    reviewer: reviews(
      { rulings, mutations: [FLOOR] },
      {
        rulings,
        verdict: 'CHANGES-REQUIRED',
        findings: [finding('HIGH', 'tests', FALSE_GREEN, `${TEST_FILE}:4`)],
      },
      { rulings, verdict: 'APPROVE-WITH-MINORS', findings: minors },
    ),
  });
}
