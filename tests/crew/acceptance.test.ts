import { expect, it } from 'vitest';
import { type Move, say } from '@/simulator/moves';
import { contentOf } from '../engine/fixtures';
import { cast, openCard, SONNET } from '../support/engine';
import { git } from '../support/repository';
import { BUG, block, FIX, FULL_TESTS, NEED, testsOf, write } from './story';
import { openShop } from './support';

/** Outside the referee's usual files, and with a name that reads as a glob. */
const FILE = 'fixture/[id] (cap).js';
const COMMAND = `node '${FILE}'`;
const submit = block({ command: COMMAND });
const SUITE = { 'check.sh': 'node -e "process.exit(require(\'./refund.js\').refund(9, 5) - 5)"' };

async function withAcceptance(tester: Move[], lead: Move[]) {
  const shop = await openShop(cast({ 'lead.tester': tester, lead }), SUITE);
  const pins = { pattern: 'solo', model: SONNET, budgetUsd: 10 } as const;
  const need = { need: NEED, repo: shop.repo, referee: 'sh check.sh', taskType: 'test', pins };
  const planned = await shop.team.owner.submit(need);
  return { ...shop, run: await shop.team.approve(planned, 'plan', { answer: 'acceptance' }) };
}

it('turns a green suite into a pass, by tests that the owner signs before the work begins', async () => {
  const tester = [write(FILE, FULL_TESTS), write('refund.js', '// A guess.'), submit];
  const { team, repo, run } = await withAcceptance(tester, [write('refund.js', FIX)]);
  const { patch } = openCard(run, 'gate').detail as { patch: string };
  expect(patch).toContain('is never negative');
  expect(patch).not.toContain('A guess');
  expect(team.requestsOf('lead')).toEqual([]);
  expect(run.capUsd).toBe(15);

  const done = await team.approve(await team.approve(run, 'gate'), 'merge');
  expect(done).toMatchObject({
    outcome: 'pass',
    referee: { command: `(${COMMAND}) && (sh check.sh)`, before: { result: 'fail' } },
  });
  expect([contentOf(repo, 'refund.js'), contentOf(repo, FILE)]).toEqual([FIX, FULL_TESTS]);
  expect(await team.rows()).toMatchObject([{ pattern: 'solo', success: true, refereeBy: 'signed' }]);
});

it.each([
  ['empties the signed tests', write(FILE, ''), 'checks-changed'],
  [
    'meets them and breaks the old suite',
    write('refund.js', 'exports.refund = (p, a) => (a > 0 ? p : 0);'),
    'fail',
  ],
])('does not pass work that %s', async (_, move, result) => {
  const { team, run } = await withAcceptance([write(FILE, FULL_TESTS), submit], [move]);
  expect((await team.approve(run, 'gate')).referee?.verdict?.result).toBe(result);
});

it('checks a follow-up to an unmerged run with the signed tests, on the branch as it is by then', async () => {
  const lead = [write('refund.js', FIX), say('Capped.'), write('refund.js', `// Capped.\n${FIX}`)];
  const { team, repo, run } = await withAcceptance([write(FILE, FULL_TESTS), submit], lead);
  const denied = await team.deny(await team.approve(run, 'gate'), 'merge');
  git(repo, 'commit', '--allow-empty', '-m', 'Meanwhile');
  const next = await team.owner.send({ runId: denied.id, handle: 'lead', text: 'Add a comment.' });
  const again = await team.approve(next, 'plan');
  expect(again.referee).toMatchObject({ verdict: { result: 'pass' }, after: { restored: [] } });
  await team.approve(again, 'merge');
  expect(contentOf(repo, FILE)).toBe(FULL_TESTS);
});

it('goes on unverified, and without the tests, when the owner does not sign', async () => {
  const { team, run } = await withAcceptance([write(FILE, FULL_TESTS), submit], [write('refund.js', FIX)]);
  const after = await team.deny(run, 'gate', 'Too strict');
  expect(after.outcome).toBe('unverified');
  expect(after.traffic.map(({ text }) => text).join()).toContain('did not sign them: Too strict');
  expect(openCard(after, 'merge').detail).toMatchObject({ files: [{ path: 'refund.js' }] });
});

it('asks for no signature on tests that never fail, or whose command cannot run', async () => {
  const tester = [write(FILE, testsOf({ 'is fine': '{}' })), submit, block({ command: 'no-such-runner' })];
  const { run } = await withAcceptance(tester, [write('refund.js', `${BUG}\n`)]);
  expect(run.cards.map(({ kind }) => kind).sort()).toEqual(['merge', 'plan']);
  expect(run.traffic.map(({ text }) => text).join()).toContain('failed twice. The command could not run');
});
