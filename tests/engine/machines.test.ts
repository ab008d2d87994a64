import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parcels } from '@/lib/db/schema/machines';
import { teams } from '@/lib/db/schema/teams';
import { openEngine } from '@/lib/server/engine';
import { say } from '@/simulator/moves';
import { unpack } from '../strays/support';
import { cast, eventually, openCard, startEngine, type TestEngine } from '../support/engine';
import { latch } from '../support/installation';
import { git, writeFiles } from '../support/repository';
import {
  bash,
  brokenRepository,
  busywork,
  contentOf,
  FIXED,
  hire,
  MANAGED,
  REFEREE,
  write,
} from './fixtures';

async function secondMachine({ options }: TestEngine) {
  const home = mkdtempSync(path.join(tmpdir(), 'headcount-machine-'));
  const machine = { home, engine: await openEngine({ ...options, home }), restart };
  async function restart(whileDown: () => Promise<unknown>) {
    await machine.engine.close();
    await whileDown();
    machine.engine = await openEngine({ ...options, home });
  }
  onTestFinished(async () => {
    await machine.engine.close();
    rmSync(home, { recursive: true, force: true });
  });
  return machine;
}

test('work travels between machines that share no disk, and is merged where the repository is', async () => {
  const gates = [latch(), latch(), latch()];
  const moves = [
    write('draft.txt', 'one'),
    bash('echo two | tee -a draft.txt > run.log; git describe'),
    bash('cat draft.txt; git describe'),
    write('sum.js', FIXED),
  ];
  const headcount = await startEngine({
    script: async ({ step }) => {
      await gates[step]?.opened;
      return moves[step] ?? say('Done.');
    },
  });
  const other = await secondMachine(headcount);
  const repo = brokenRepository({ '.gitignore': '*.log' });
  git(repo, 'tag', '--annotate', '--message', 'First', 'v1');
  const { id } = await headcount.start({ repo, referee: REFEREE });
  const reach = (step: number) =>
    eventually(() => expect(headcount.simulator.requests.at(-1)?.step).toBeGreaterThanOrEqual(step));

  // Each step is taken while one machine is down, so the third is back where an older checkout lies.
  await reach(0);
  for (const [step, down] of [other, headcount, other].entries()) {
    await down.restart(() => {
      gates[step]!.open();
      return reach(step + 1);
    });
  }
  const run = await headcount.settled(id);
  expect(headcount.simulator.requests.at(-1)!.allText).toMatch(/v1-1-g.*onetwo\nv1-2-g/s);
  expect((await other.engine.owner.diff({ runId: id })).files).toHaveLength(2);
  for (const { engine } of [headcount, other])
    expect(await unpack(await engine.owner.download({ runId: id }))).toHaveProperty(
      ['lead/left-out/run.log'],
      'two\n',
    );

  await other.engine.owner.approve({ cardId: openCard(run, 'merge').id });
  expect([contentOf(repo, 'sum.js'), contentOf(repo, 'draft.txt')]).toEqual([FIXED, 'onetwo\n']);
});

test('a team whose project copies files in works only where they are', async () => {
  const headcount = await startEngine({ script: cast({ lead: [bash('cat .env'), write('sum.js', FIXED)] }) });
  const other = await secondMachine(headcount);
  const repo = brokenRepository({ '.gitignore': '.env' });
  writeFiles(repo, { '.env': 'made-up-key' });
  const { id } = await headcount.owner.saveProject({ path: repo, setup: 'cat .env', referee: REFEREE });
  const held = await headcount.run({ repo });
  const homes = () => headcount.engine.db.select().from(teams).orderBy(teams.createdAt);
  expect([held.status, ...(await homes())]).toMatchObject(['held', { travels: true, staysHome: false }]);

  await headcount.owner.saveProject({ id, copy: ['.env'] });
  await headcount.owner.resume({ runId: held.id });
  expect((await headcount.settled(held.id)).outcome).toBe('pass');
  const run = await headcount.run({ repo });
  expect(run.outcome).toBe('pass');
  expect(await homes()).toMatchObject([{ staysHome: true }, { travels: false }]);
  for (const { teamId } of [held, run])
    expect(existsSync(path.join(other.home, 'teams', teamId, 'agents'))).toBe(false);
});

test('a team that began on a machine alone stays there, and copies nothing into the database', async () => {
  const go = latch();
  const headcount = await startEngine({
    script: cast({
      lead: (seen) => go.opened.then(() => (seen.step < 4 ? hire(`w${seen.step}`) : say('Done.'))),
      '*': [bash('ls')],
    }),
  });
  const { id } = await headcount.start(MANAGED);
  const other = await secondMachine(headcount);
  go.open();
  expect((await headcount.settled(id)).status).toBe('done');
  expect([existsSync(path.join(other.home, 'teams')), await other.engine.db.$count(parcels)]).toEqual([
    false,
    0,
  ]);
});

test('a merged run’s checkouts are reclaimed, and one is rebuilt from its commits for the next job', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), say('Done.'), bash('cat sum.js')] }),
  });
  const run = await headcount.approve(await headcount.run({ repo: brokenRepository() }), 'merge');
  await eventually(() =>
    expect(readdirSync(path.join(headcount.home, 'teams', run.teamId, 'agents'))).toEqual([]),
  );
  await headcount.approve(
    await headcount.owner.send({ runId: run.id, handle: 'lead', text: 'Look' }),
    'plan',
  );
  expect(headcount.simulator.requests.at(-1)!.lastText).toBe(FIXED);
});

test('a rate limit pauses the whole team together, and fails nobody', async () => {
  let limitedAt = 0;
  const late: number[] = [];
  const headcount = await startEngine({
    script: cast({
      lead: [{ tools: ['a', 'b', 'c'].flatMap((handle) => hire(handle).tools!) }],
      '*': ({ step }) => {
        if (limitedAt && Date.now() < limitedAt + 1000) late.push(step);
        if (step === 2 && !limitedAt) {
          limitedAt = Date.now();
          return { fault: 'rate-limit', retryAfterSeconds: 1 };
        }
        return step < 20 ? busywork() : say('Done.');
      },
    }),
  });
  const run = await headcount.run(MANAGED);
  expect(run.traffic.filter(({ kind }) => kind === 'finished')).toHaveLength(4);
  // The others may each have had a call or two under way before the refusal was recorded.
  expect(late.length).toBeLessThanOrEqual(6);
});
