import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { describeCard } from '@/lib/cli/views/card';
import { describeDelivery } from '@/lib/cli/views/delivery';
import { brokenRepository, contentOf, FIXED, write } from '../engine/fixtures';
import { cast, eventually, openCard, startEngine } from '../support/engine';
import { writeFiles } from '../support/repository';
import { commit } from './commit';
import { fixes, scratch } from './fixtures';

/** A run that has merged, in a project whose commands write to the folder `live`. */
async function merged(command: string, check: string) {
  const [repo, live] = [brokenRepository(), scratch()];
  vi.stubEnv('LIVE', live);
  onTestFinished(() => void vi.unstubAllEnvs());
  const headcount = await startEngine({ script: fixes });
  const project = await headcount.owner.saveProject({ path: repo, deploy: { command, check } });
  const run = await headcount.approve(await headcount.run({ repo }), 'merge');
  return { headcount, repo, live, run, project };
}

test('a deploy waits for its own card, and runs on exactly the merged commit without Headcount’s keys', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'secret-key');
  vi.stubEnv('HEADCOUNT_DATABASE_URL', 'secret-database');
  const command = 'cp sum.js "$LIVE"; env > "$LIVE/env"';
  const { headcount, repo, live, run } = await merged(command, 'grep "a + b" "$LIVE/sum.js"');
  expect(openCard(run, 'deploy').detail).toMatchObject({ commit: run.mergedAs, command });
  expect([run.status, existsSync(path.join(live, 'env'))]).toEqual(['waiting', false]);

  const putOff = await headcount.deny(run, 'deploy');
  expect(describeDelivery(putOff)).toContain('Not verified live');
  commit(repo, { 'sum.js': '// later\n' });
  writeFiles(repo, { 'sum.js': '// uncommitted\n' });
  const done = await headcount.approve(await headcount.owner.offerDeploy({ runId: run.id }), 'deploy');
  expect(describeDelivery(done)).toContain('Verified live');
  expect(contentOf(live, 'sum.js')).toBe(FIXED);
  expect(contentOf(live, 'env')).toContain(`HEADCOUNT_COMMIT=${run.mergedAs}`);
  expect(contentOf(live, 'env').includes('secret-')).toBe(false);
});

test('a failure shows its output, and only commands that a card has shown are run', async () => {
  const { headcount, live, run, project } = await merged('echo no such host >&2; exit 1', 'true');
  const approve = async (answer?: string) =>
    headcount.approve(await headcount.show(run.id), 'deploy', { answer });
  await expect(approve('check')).rejects.toThrow('Nothing has been deployed');
  await expect(approve()).rejects.toThrow(/deploy command failed.*no such host/s);

  const deploy = { command: 'echo once >> "$LIVE/log"', check: 'cat "$LIVE/up"' };
  await headcount.owner.saveProject({ id: project.id, deploy });
  await expect(approve()).rejects.toThrow('Nothing was run');
  await expect(approve()).rejects.toThrow(/Not verified live: the live check failed.*No such file/s);
  writeFiles(live, { up: 'ok' });
  expect(await approve('check')).toMatchObject({
    status: 'done',
    delivery: { deploy: { last: { output: 'ok' } } },
  });
  expect(contentOf(live, 'log')).toBe('once\n');
});

test('what a deploy starts in the background lives on, and does not hold the deploy up', async () => {
  const server = 'for _ in $(seq 300); do [ -f asked ] && touch answered && break; sleep 0.1; done';
  const { headcount, live, run } = await merged(`cd "$LIVE"; (${server}) &`, 'true');
  expect((await headcount.approve(run, 'deploy')).status).toBe('done');
  writeFiles(live, { asked: '' });
  await eventually(() => contentOf(live, 'answered'));
});

test('a deploy that was cut short is not run again unasked', async () => {
  const { headcount, live, run } = await merged('echo once >> "$LIVE/log"; sleep 600', 'true');
  headcount.owner.approve({ cardId: openCard(run, 'deploy').id }).catch(() => {});
  await eventually(() => contentOf(live, 'log'));
  await headcount.restart();

  const after = await headcount.settled(run.id);
  expect(openCard(after, 'deploy').detail).toMatchObject({
    last: { step: 'command', ending: 'interrupted' },
  });
  expect(describeDelivery(after)).toMatch(/Not verified live: .* may have run/);
  expect(contentOf(live, 'log')).toBe('once\n');
});

test('an older card does not roll back a later deploy until a card has said so', async () => {
  const { headcount, repo, live, run } = await merged('echo $HEADCOUNT_COMMIT > "$LIVE/commit"', 'true');
  commit(repo, { 'sum.js': '// later\n' });
  const later = await headcount.approve(
    await headcount.approve(await headcount.run({ repo }), 'merge'),
    'deploy',
  );
  await expect(headcount.approve(run, 'deploy')).rejects.toThrow('Nothing was run');
  expect(contentOf(live, 'commit').trim()).toBe(later.mergedAs);

  const warned = await headcount.show(run.id);
  expect(openCard(warned, 'deploy').recommendation).toContain('roll back');
  await headcount.approve(warned, 'deploy');
  expect(contentOf(live, 'commit').trim()).toBe(run.mergedAs);
});

test('a deploy card names the scripts that the work changed and that it will run', async () => {
  const repo = brokenRepository({
    'package.json': '{"scripts":{"deploy":"sh ship.sh"}}',
    'ship.sh': 'true\n',
  });
  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), write('ship.sh', 'echo shipped\n')] }),
  });
  await headcount.owner.saveProject({ path: repo, deploy: { command: 'npm run deploy', check: 'true' } });
  const card = openCard(await headcount.approve(await headcount.run({ repo }), 'merge'), 'deploy');
  expect(card.detail).toMatchObject({ changedScripts: ['ship.sh'] });
  expect(describeCard(card)).toContain('ship.sh');
});
