import { expect, it } from 'vitest';
import { openCard } from '../support/engine';
import {
  audit,
  built,
  crewOf,
  FIX,
  FLOOR,
  FULL_TESTS,
  reviews,
  TEST_FILE,
  tested,
  WEAK_TESTS,
  write,
} from './story';
import { mergeCard, openShop } from './support';

it.each([
  ['a slip that stops them running', FULL_TESTS.replace('const { equal }', 'const { same }'), undefined],
  ['a lint error', `${FULL_TESTS}// TODO\n`, '! grep -rn TODO --include=*.js .'],
])(
  'a failure in the test author’s file goes to the author, not the Builder: %s',
  async (_, first, referee) => {
    const tester = [write(TEST_FILE, first), tested, write(TEST_FILE, FULL_TESTS), tested];
    const { team, go, told } = await openShop(crewOf({ tester }));
    const run = await go({ referee });
    expect(told('tester')).toContain('the failure lies in your own files');
    expect(team.requestsOf('lead.builder')).toHaveLength(2);
    expect(mergeCard(run).report).toContain('APPROVE');
  },
);

it('a search that finds nothing is a receipt, and a command that simply fails is none', async () => {
  const facts = [
    { text: 'Nothing caps it', receipts: [{ command: 'grep -n Math.min refund.js' }] },
    { text: 'It is read', receipts: [{ command: 'cat absent.js' }] },
  ];
  const { ask, told } = await openShop(crewOf({ scout: [audit({ facts }), audit()] }));
  await ask();
  expect(told('scout')).toContain('The receipt `cat absent.js` fails');
  expect(told('scout')).not.toContain('The receipt `grep');
});

it('every proposed mutation is run: one whose text repeats, one corrected, and one added after the survivors', async () => {
  const repeated = { path: './refund.js', find: 'Math.', replace: 'Mat.', defence: 'repeated' };
  const misfit = { ...FLOOR, find: 'no such text', defence: 'misfit' };
  const late = { ...FLOOR, find: 'Math.min', replace: 'Math.max', defence: 'late' };
  const reviewer = reviews({ mutations: [FLOOR, repeated, misfit] }, { mutations: [FLOOR, late] });
  const { go, told } = await openShop(crewOf({ tester: [write(TEST_FILE, WEAK_TESTS), tested], reviewer }));
  const { report } = mergeCard(await go());
  expect(told('reviewer')).toMatch(/could not be applied.*misfit/);
  for (const line of ['**survived**: the floor', '**caught**: repeated', '**caught**: late'])
    expect(report).toContain(line);
});

it('a Builder’s change to the project’s own checks is put to the owner, whose "wrong" is a failure', async () => {
  const builder = [write('refund.js', FIX), write('check.sh', 'true\n'), built()];
  const { team, go } = await openShop(crewOf({ builder }), { 'check.sh': 'grep -q "=> asked" refund.js\n' });
  const run = await go({ referee: 'sh check.sh' });
  const card = openCard(run, 'merge');
  expect(card.title).toContain('Are these changes to the checks right?');
  expect(await team.owner.deny({ cardId: card.id, wrong: true })).toMatchObject({
    status: 'failed',
    outcome: 'fail',
  });
  expect(await team.rows()).toMatchObject([{ pattern: 'crew', success: false, anchor: 'owner' }]);
});
