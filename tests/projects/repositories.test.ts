import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { orders } from '@/lib/db/schema/standing';
import { say } from '@/simulator/moves';
import { brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { tempDir } from '../support/folder';
import { git } from '../support/repository';
import { lfsRepository, tempRepository } from '../workspace/support';

const fixer = () => startEngine({ script: cast({ lead: [write('sum.js', FIXED), say('Fixed.')] }) });
const FACT = 'Sums are rounded late.';
const allowance = { totalUsd: 5, perRunUsd: 1 };

test('a moved repository is said to be missing, and all that is kept for it follows its project', async () => {
  const headcount = await fixer();
  const { owner } = headcount;
  const [from, to] = [brokenRepository({ 'api/a.txt': '' }), path.join(tempDir(), 'moved')];
  const { id } = await owner.saveProject({ path: from, referee: REFEREE });
  await owner.saveProject({ path: `${from}/api` });
  const run = await headcount.run({ projectId: id });
  await owner.addFact({ repo: from, text: FACT });
  await owner.setAllowance({ projectId: id, allowance });
  await owner.queue({ repo: from, need: 'Tidy up.', schedule: '0 0 29 2 *' });
  renameSync(from, to);

  const missing = `The repository at ${from} is missing`;
  for (const place of [{ projectId: id }, { repo: from }])
    await expect(headcount.start(place)).rejects.toThrow(missing);
  await expect(headcount.approve(run, 'merge')).rejects.toThrow(missing);
  const stuck = await headcount.show(run.id);
  expect(openCard(stuck, 'merge').problem).toContain(missing);

  await owner.saveProject({ id, path: to });
  expect(await headcount.approve(stuck, 'merge')).toMatchObject({ status: 'done' });
  expect(contentOf(to, 'sum.js')).toBe(FIXED);
  expect((await owner.projects({})).map((project) => project.path)).toEqual([to, `${to}/api`]);
  expect((await owner.memory({ repo: to, query: 'rounded' })).facts).toMatchObject([{ text: FACT }]);
  await expect(owner.addFact({ repo: to, text: FACT })).rejects.toThrow(/already/);
  expect((await owner.allowances({}))[0]).toMatchObject({ allowance });
  expect(await headcount.engine.db.select().from(orders)).toMatchObject([
    { repository: to, need: { repo: to } },
  ]);
});

test('with no run yet, memory follows a move, and does not follow to an unrelated repository', async () => {
  const { owner } = await fixer();
  const [from, to] = [brokenRepository(), path.join(tempDir(), 'moved')];
  const { id } = await owner.saveProject({ path: from });
  await owner.addFact({ repo: from, text: FACT });
  renameSync(from, to);
  await owner.saveProject({ id, path: to });

  const unrelated = tempRepository({ 'other.txt': '' });
  rmSync(to, { recursive: true });
  await owner.saveProject({ id, path: unrelated });
  expect((await owner.memory({ repo: unrelated })).facts).toEqual([]);
  expect((await owner.memory({ repo: to })).facts).toMatchObject([{ text: FACT }]);
});

test('a card is freed by the right path even after a wrong one', async () => {
  const headcount = await fixer();
  const [from, to] = [brokenRepository(), path.join(tempDir(), 'moved')];
  const { id } = await headcount.owner.saveProject({ path: from });
  const run = await headcount.run({ projectId: id });
  renameSync(from, to);
  await headcount.owner.saveProject({ id, path: tempRepository({ 'other.txt': '' }) });
  await expect(headcount.approve(run, 'merge')).rejects.toThrow('is missing');
  await headcount.owner.saveProject({ id, path: to });
  await headcount.approve(run, 'merge');
  expect(contentOf(to, 'sum.js')).toBe(FIXED);
});

test('a filter that is set up, or LFS content that is not fetched, is refused before the planner is called', async () => {
  const headcount = await fixer();
  const submit = (repo: string) => headcount.owner.submit({ need: 'Fix the sum.', repo });
  const filtered = brokenRepository({ '.gitattributes': '*.js filter=strip\n' });
  git(filtered, 'config', 'filter.strip.clean', 'cat');
  await expect(submit(filtered)).rejects.toThrow(/sum\.js.* through the git filter "strip"/);
  const unfetched = lfsRepository({ 'data.bin': 'real' });
  rmSync(path.join(unfetched, '.git/lfs/objects'), { recursive: true });
  await expect(submit(unfetched)).rejects.toThrow(/data\.bin.*git lfs fetch/);
  expect(headcount.simulator.requests).toEqual([]);

  git(filtered, 'config', '--rename-section', 'filter.strip', 'filter.unused');
  expect(await headcount.run({ repo: filtered, referee: REFEREE })).toMatchObject({ outcome: 'pass' });
});
