import type { Locator } from '@playwright/test';
import { say } from '@/simulator/moves';
import { FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { latch } from '@/tests/support/installation';
import { expect, test } from './support/fixtures';
import { card, openRun, region, runStatus } from './support/screen';

const marked = (board: Locator, mark: string) =>
  board.getByRole('listitem').filter({ has: board.page().getByRole('img', { name: mark }) });

test('solo climbs its ladder when the referee fails the cheap model', async ({ page, site, repo }) => {
  const run = await site.submit({
    repo,
    referee: REFEREE,
    care: 'high',
    taskType: 'ladder',
    pins: { model: undefined },
  });
  const cheapest = run.plan.ladder[0]!.model;
  site.play(({ step, model }) =>
    step > 0 ? say('Done.') : write('sum.js', model === cheapest ? '' : FIXED),
  );
  await site.owner.approve({ cardId: run.cards[0]!.id });
  await openRun(page, run);

  const board = region(page, 'Solo board');
  await expect(marked(board, 'chosen')).toContainText(/Rung 2.*passed/);
  await expect(marked(board, 'out').first()).toContainText(
    /Rung 1.*The referee fails: TypeError: .*sum is not a function/,
  );
  await expect(card(page, 'merge')).toBeVisible();
});

test('a CEO’s board marks the advice that it took', async ({ page, site }) => {
  site.play(
    cast({
      'lead.adviser1': [say('Use a lock.')],
      'lead.adviser2': [say('Use a queue.')],
      lead: [say('A queue.\nADVICE TAKEN: adviser 2')],
    }),
  );
  await openRun(page, await site.start({ pins: { pattern: 'ceo', width: 3 } }));
  const board = region(page, 'CEO decides board');
  await expect(marked(board, 'chosen')).toContainText([/@lead\.adviser2 Advice taken Use a queue/, /@lead /]);
  await expect(marked(board, 'done')).toContainText('Use a lock.');
});

test('a committee’s board shows the objections and the chair’s answer', async ({ page, site }) => {
  site.play(
    cast({
      lead: [say('Lock it.'), say('Lock it.\nStrongest objection: deadlock, but one lock cannot.')],
      '*': [say('Queue it.'), say('OBJECTION: locks deadlock.')],
    }),
  );
  await openRun(page, await site.start({ pins: { pattern: 'committee', width: 3 } }));
  await expect(region(page, 'Committee board')).toContainText(
    /Decided.*Queue it.*locks deadlock.*one lock cannot/s,
  );
});

test('a vote’s board counts the ballots, and stops at a lead of two', async ({ page, site }) => {
  site.play(cast({ 'lead.voter1': [say('ANSWER: 41')], '*': [say('ANSWER: 42')] }));
  await openRun(page, await site.start({ pins: { pattern: 'vote', width: 9 } }));
  await expect(runStatus(page)).toContainText('done');
  const tally = page.getByRole('list', { name: 'Tally' }).getByRole('listitem');
  await expect(tally).toHaveCount(2);
  await expect(tally.filter({ hasText: '42' })).toHaveText(/42\s+3$/);
  await expect(tally.filter({ hasText: '41' })).toHaveText(/41\s+1$/);
});

test('a market’s board shows the signed referee and the entry that passed it', async ({
  page,
  site,
  repo,
}) => {
  site.play(cast({ 'lead.entrant1': [write('sum.js', '')], 'lead.entrant2': [write('sum.js', FIXED)] }));
  const { id: runId } = await site.start({ repo, referee: REFEREE, pins: { pattern: 'market', width: 2 } });
  await openRun(page, { id: runId });
  const board = region(page, 'Market board');
  await expect(card(page, 'merge')).toContainText('a + b');
  await expect(marked(board, 'chosen')).toContainText('@lead.entrant2');
  await expect(marked(board, 'out')).toContainText('@lead.entrant1');
  await expect(board).toContainText((await site.owner.run({ runId })).referee!.digest.slice(0, 12));
});

test('a rotation is untested, and its board shows whose turn it is', async ({ page, site }) => {
  const go = latch();
  site.play(
    cast({ 'lead.partner1': () => go.opened.then(() => say('Too slow.')), '*': () => say('Cache it.') }),
  );
  const run = await site.submit({ pins: { pattern: 'rotation' } });
  await openRun(page, run);
  await expect(card(page, 'plan')).toContainText('untested');
  await site.owner.approve({ cardId: run.cards[0]!.id });

  const board = region(page, 'Rotation board');
  await expect(marked(board, 'pending').first()).toContainText(/@lead\.partner1.*critic/i);
  go.open();
  await expect(runStatus(page)).toContainText('done');
  await expect(board.getByRole('listitem')).toHaveCount(10);
});
