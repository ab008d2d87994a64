import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeCard } from '@/lib/cli/views/card';
import type { RunView } from '@/lib/owner/views';
import { openEngine } from '@/lib/server/engine';
import { restore } from '@/lib/upkeep/restore';
import { type Move, say } from '@/simulator/moves';
import { built, crewOf, FIX as REFUND, reviews } from '../crew/story';
import { openShop } from '../crew/support';
import { commit } from '../delivery/commit';
import { offerIn, pathsIn } from '../delivery/fixtures';
import { bash, brokenRepository, FIXED, REFEREE, timesIn, write } from '../engine/fixtures';
import { cast, eventually, HAIKU, openCard, startEngine, type TestEngine } from '../support/engine';
import { tempDir } from '../support/folder';
import { install, latch, PINNED } from '../support/installation';
import { MARKED, TOKEN, unpack } from './support';

const FIX = write('sum.js', FIXED);
const REPORT = write('out/report.md', 'Findings\n');
const LOOKED_OVER = 'has been committed and looked over';
const repository = () => brokenRepository({ '.gitignore': 'out/\ndist/\ncoverage/\n' });

async function solo(moves: Move[], more: object = {}) {
  const headcount = await startEngine({ script: cast({ lead: moves }) });
  const repo = repository();
  const run = await headcount.run({ repo, ...more });
  return { headcount, repo, run, told: () => headcount.requestsOf('lead').at(-1)!.allText };
}

const trafficOf = (run: RunView) => run.traffic.map(({ text }) => text).join('\n');
const saidInTime = (headcount: TestEngine, { id }: RunView, words: RegExp) =>
  eventually(async () => expect(trafficOf(await headcount.show(id))).toMatch(words));

describe('what should not be in the commit', () => {
  test('goes back to the agent, and once removed is not on the card', async () => {
    const moves = [
      FIX,
      write('notes.txt', MARKED),
      say('Fixed sum.'),
      bash('rm notes.txt'),
      say('Removed it.'),
    ];
    const { run, told } = await solo(moves, { referee: REFEREE });
    expect(told()).toContain('- notes.txt:1: conflict markers');
    expect(run.report).toBe('Fixed sum.\n\nRemoved it.');
    expect(pathsIn(run)).toEqual(['sum.js']);
    expect(openCard(run, 'merge').recommendation).toMatch(/^Merge/);
  });

  test.each([REFEREE, undefined])(
    'is put to it once, and named if it stays (referee: %s)',
    async (referee) => {
      const moves = [FIX, write('key.js', TOKEN), say('Fixed.'), bash('echo >> key.js'), say('A dummy.')];
      const { run, told } = await solo(moves, { referee });
      const card = openCard(run, 'merge');
      expect(timesIn(told(), LOOKED_OVER)).toBe(1);
      expect(card.recommendation).toBe('Send it back, unless you want what it adds: a likely secret.');
      expect(describeCard(card)).toMatch(
        /key\.js:1: a likely secret \(a GitHub token\)\n.*@lead says: A dummy\./,
      );
      expect(JSON.stringify([run, told().split(LOOKED_OVER)[1]])).not.toContain(TOKEN);
    },
  );

  test('is cause enough to send the work back', async () => {
    const { headcount, run, told } = await solo([
      FIX,
      write('.env', 'A=1'),
      say('Done.'),
      say('No.'),
      bash('rm .env'),
    ]);
    await headcount.owner.sendBack({ cardId: openCard(run, 'merge').id });
    expect(offerIn(await headcount.settled(run.id)).suspects).toEqual([]);
    expect(told()).toMatch(/The owner was warned of these.*\n- \.env: a likely secret/);
  });

  test('is named when work is offered again, and when the owner hands it back', async () => {
    const { headcount, run } = await solo([FIX, write('.env', 'A=1')]);
    await headcount.deny(run, 'merge');
    await headcount.owner.offerMerge({ runId: run.id });
    expect(offerIn(await headcount.settled(run.id)).suspects).toMatchObject([{ path: '.env' }]);

    commit((await headcount.owner.checkout({ runId: run.id })).path, { 'mine.txt': MARKED });
    const { suspects } = offerIn(await headcount.owner.handBack({ runId: run.id }));
    expect(suspects).toMatchObject([{ path: '.env' }, { path: 'mine.txt' }]);
  });

  test('is only named once the run is wrapping up', async () => {
    const gate = latch();
    const script = cast({
      lead: ({ step }) => (step === 0 ? gate.opened.then(() => write('.env', 'A=1')) : say('Done.')),
    });
    const headcount = await startEngine({ script });
    const { id } = await headcount.start({ repo: repository() });
    await eventually(async () => expect(headcount.requestsOf('lead')).toHaveLength(1));
    await headcount.owner.wrapUp({ runId: id });
    gate.open();
    expect(offerIn(await headcount.settled(id)).suspects).toMatchObject([{ path: '.env' }]);
    expect(headcount.requestsOf('lead')).toHaveLength(2);
  });

  test('costs no voter its ballot', async () => {
    const script = cast({ '*': [REPORT, say('42'), say('It is only my working.')] });
    const headcount = await startEngine({ script });
    const run = await headcount.run({ repo: repository(), pins: { pattern: 'vote', width: 3 } });
    expect(trafficOf(run)).toContain('It is only my working.');
    expect(run.report).toMatch(/42 won with 2 of 2/);
  });

  test('goes back to a crew’s Builder, whose block is still read, and outranks the crew’s advice', async () => {
    const calls = [{ text: 'Clamps silently' }];
    const builder = [
      write('refund.js', REFUND),
      write('.env', 'A=1'),
      built({ calls }),
      say('It is needed.'),
    ];
    const rulings = [{ call: 1, ruling: 'accept', reason: 'Fine.' }];
    const { go, told } = await openShop(crewOf({ builder, reviewer: reviews({ rulings }) }));
    const run = await go();
    expect(told('builder')).toContain('.env: a likely secret');
    expect(told('reviewer')).toContain('Clamps silently');
    expect(told('reviewer')).not.toContain(LOOKED_OVER);
    expect(openCard(run, 'merge').recommendation).toMatch(/^Send it back/);
    expect(offerIn(run).replies).toContainEqual({ handle: 'lead.builder', text: 'It is needed.' });
  });
});

describe('what is not in the commit', () => {
  test('is named to the agent and on the card, and outlives the merge and a restore', async () => {
    const { headcount, run, told } = await solo([
      FIX,
      REPORT,
      bash('mkdir coverage; touch coverage/a'),
      say('Done.'),
    ]);
    expect(told()).toContain('because git ignores them: out/report.md\n');
    expect(describeCard(openCard(run, 'merge'))).toMatch(
      /download: out\/report\.md\n\n.*not kept: coverage\//,
    );

    await headcount.approve(run, 'merge');
    await saidInTime(headcount, run, /Freed the checkout of @lead, and with it coverage\//);
    expect((await headcount.owner.closingReport({ runId: run.id })).markdown).toContain('`out/report.md`');

    const [file, home] = [path.join(tempDir(), 'backup.tar.gz'), tempDir()];
    await headcount.owner.backup({ file });
    await restore({ home }, file);
    const restored = await openEngine({ ...headcount.options, home, databaseUrl: undefined });
    const download = await restored.owner.download({ runId: run.id }).finally(() => restored.close());
    expect(await unpack(download)).toEqual({ 'lead/left-out/out/report.md': 'Findings\n' });
  });

  test('costs no model call when it is only a build’s output', async () => {
    const build =
      'mkdir dist out coverage; for n in 1 2; do touch dist/$n.js out/page$n.html coverage/$n; done';
    const { headcount, run } = await solo([FIX, bash(`${build}; node dist/1.js > test.log; rm test.log`)]);
    expect(headcount.requestsOf('lead')).toHaveLength(3);
    expect(offerIn(run).leftOut).toMatchObject([{ kept: { length: 4 }, caches: ['coverage/'] }]);
  });

  test('keeps its checkout through a merge when it is too large to keep elsewhere', async () => {
    const { headcount, run } = await solo([FIX, bash('mkdir out; truncate -s 60M out/film.mp4')]);
    await headcount.approve(run, 'merge');
    await saidInTime(headcount, run, /stays, as it alone has out\/film\.mp4/);
    const place = /film\.mp4: (\/.*)/.exec(trafficOf(await headcount.show(run.id)))![1]!;
    expect(existsSync(path.join(place, 'out/film.mp4'))).toBe(true);
  });

  test('outlives the climb to a ladder’s next rung', async () => {
    const first = cast({ lead: [write('sum.js', 'wrong'), write('out/report.md', 'First\n')] });
    const second = cast({ lead: [FIX, REPORT] });
    const headcount = await startEngine({ script: (seen) => (seen.model === HAIKU ? first : second)(seen) });
    const run = await headcount.run({
      repo: repository(),
      referee: REFEREE,
      care: 'high',
      pins: { model: undefined },
    });
    expect(await unpack(await headcount.owner.download({ runId: run.id }))).toMatchObject({
      'lead/left-out/out/report.md': 'Findings\n',
      'lead/left-out-earlier-1/out/report.md': 'First\n',
    });
  });

  test('is kept when the run is stopped in the middle of a turn', async () => {
    const headcount = await startEngine({ script: cast({ lead: [FIX, REPORT, bash('sleep 60')] }) });
    const { id: runId } = await headcount.start({ repo: repository() });
    await eventually(async () => expect(headcount.requestsOf('lead')).toHaveLength(3));
    await headcount.owner.stop({ runId });
    expect(await unpack(await headcount.owner.download({ runId, handle: 'lead' }))).toEqual({
      'lead/left-out/out/report.md': 'Findings\n',
      'lead/work/sum.js': FIXED,
      'lead/work.patch': expect.stringContaining(`+${FIXED}`),
    });
  });

  test('is downloaded from the command line when it is the whole result, over no other file', async () => {
    const headcount = await install({ script: cast({ lead: [REPORT] }) });
    const cwd = tempDir();
    const { value: run } = await headcount.json([
      'run',
      'Report',
      '--repo',
      repository(),
      ...PINNED,
      '--yes',
    ]);
    expect(run).toMatchObject({ status: 'done', commit: null });
    expect(trafficOf(run)).toContain(`headcount download ${run.id} lead`);

    const { stdout } = await headcount.cli(['download', run.id], { cwd });
    expect(await unpack(readFileSync(stdout.trim()))).toEqual({
      'lead/left-out/out/report.md': 'Findings\n',
    });
    const again = await headcount.cli(['download', run.id, 'lead', '--to', stdout.trim()], { cwd });
    expect(again.stderr).toContain('exists already');
    expect((await headcount.cli(['download', run.id, 'nobody'], { cwd })).stderr).toContain(
      'There is no @nobody',
    );
  });
});

test('a losing entrant’s work can be downloaded after the winner’s is merged', async () => {
  const script = cast({ 'lead.entrant1': [FIX], '*': [write('sum.js', 'wrong')] });
  const headcount = await startEngine({ script });
  const run = await headcount.run({
    repo: repository(),
    referee: REFEREE,
    pins: { pattern: 'market', width: 2 },
  });
  await headcount.approve(run, 'merge');
  expect((await headcount.owner.undelivered({ runId: run.id })).unmerged).toEqual(['lead.entrant2']);
  expect(await unpack(await headcount.owner.download({ runId: run.id }))).toMatchObject({
    'lead.entrant2/work/sum.js': 'wrong',
  });
  await expect(headcount.owner.download({ runId: run.id, handle: 'lead.entrant1' })).rejects.toThrow(
    'no unmerged work',
  );
});
