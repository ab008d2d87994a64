import path from 'node:path';
import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { searched } from '../calibration/fixtures';
import { commit } from '../delivery/commit';
import { BROKEN, bash, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { startTeam, tempRepository } from '../workspace/support';

const TEST = "require('node:assert').equal(require('../sum.js').sum(2, 3), 5);\n";

function monorepo(more: Record<string, string> = {}) {
  const top = tempRepository({
    '.gitignore': '.env\nnode_modules\n',
    'AGENTS.md': 'Rule of the top.',
    'packages/my api/CLAUDE.md': 'Rule of the api.',
    'packages/my api/test/AGENTS.md': 'Rule of the tests.',
    'packages/my api/sum.js': BROKEN,
    'packages/my api/test/sum.test.js': TEST,
    'packages/web/page.js': 'exports.page = 1;\n',
    ...more,
  });
  return { top, api: path.join(top, 'packages/my api'), web: path.join(top, 'packages/web') };
}

test('a folder is the project for set-up, tools, referee, deploy and the next run, and merges go to the repository', async () => {
  const { top, api, web } = monorepo();
  const live = tempDir();
  const headcount = await startEngine({
    script: cast({
      lead: [write('sum.js', FIXED), write('../web/page.js', '2'), bash('pwd; cat made test/sum.test.js')],
    }),
  });
  const { owner } = headcount;
  const deploy = { command: `cp sum.js ${live}`, check: 'test -f sum.js' };
  const saved = await owner.saveProject({
    path: api,
    setup: 'echo installed > made',
    referee: REFEREE,
    deploy,
  });
  expect(saved).toMatchObject({ name: 'my api', path: api, repository: top, folder: 'packages/my api' });
  await owner.saveProject({ path: web, referee: 'false' });
  await expect(owner.saveProject({ path: `${api}/` })).rejects.toThrow('already the project "my api"');
  expect((await owner.checkProject({ id: saved.id })).check.output).toContain('AssertionError');

  const run = await headcount.approve(
    await headcount.approve(await headcount.run({ repo: api }), 'merge'),
    'deploy',
  );
  expect(run).toMatchObject({ status: 'done', outcome: 'pass' });
  expect([contentOf(api, 'sum.js'), contentOf(web, 'page.js'), contentOf(live, 'sum.js')]).toEqual([
    FIXED,
    '2',
    FIXED,
  ]);
  expect(git(top, 'status', '--short')).toBe('');
  const { allText } = headcount.requestsOf('lead').at(-1)!;
  expect(allText).toMatch(
    /its folder `packages\/my api`.*Rule of the top.*Rule of the api.*Rule of the tests/s,
  );
  expect(allText).toContain('/workspace/packages/my api\ninstalled');

  const next = await owner.send({ runId: run.id, handle: 'lead', text: 'Look again.' });
  const again = await headcount.approve(await headcount.settled(next.id), 'plan');
  expect(again.referee?.before?.result).toBe('pass');
  expect(await owner.memoryProjects({})).toEqual([{ path: top, name: path.basename(top) }]);
});

test('a folder with no project of its own has the one above, whose commands run where they were written for', async () => {
  const { top, api } = monorepo();
  writeFiles(top, { '.env': 'from the top' });
  const headcount = await startEngine({
    script: cast({ lead: [bash('cat ../../made'), write('sum.js', FIXED)] }),
  });
  const referee = 'node packages/my*/test/sum.test.js';
  await headcount.owner.saveProject({ path: top, setup: 'cp .env made', copy: ['.env'], referee });
  expect(await headcount.run({ repo: api })).toMatchObject({ outcome: 'pass' });
  expect(headcount.requestsOf('lead').at(-1)!.allText).toContain('from the top');
  expect(await headcount.run({ repo: api, referee: REFEREE })).toMatchObject({ outcome: 'pass' });

  writeFiles(top, { 'new/draft.txt': '' });
  await expect(headcount.start({ repo: path.join(top, 'new') })).rejects.toThrow(
    'new has no committed files',
  );
});

test('search names files as the other tools take them', async () => {
  const environment = { setup: null, folder: 'packages/my api' };
  const { checkout } = await startTeam({}, { repository: monorepo().top, environment });
  expect(await checkout.search({ pattern: 'exports' })).toBe(`sum.js:1:${BROKEN.trim()}`);
  expect(await checkout.search({ pattern: 'page', path: '..' })).toBe('../web/page.js:1:exports.page = 1;');
  expect(await checkout.search({ pattern: 'sum', path: 'test', glob: 'test/*.js' })).toMatch(
    /^test\/sum.test.js:1/,
  );
  await expect(checkout.readFile('../../../x')).rejects.toThrow('outside your checkout');
});

test('a member of a workspace is installed from its root, and no ignored file is suggested', async () => {
  const names = { 'packages/my api': 'api', 'packages/web': 'web' };
  const { top, api } = monorepo({
    'package.json': JSON.stringify({ workspaces: ['./packages/*'] }),
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: Object.fromEntries([
        ['', { workspaces: ['./packages/*'] }],
        ...Object.entries(names).flatMap(([dir, name]) => [
          [dir, { name }],
          [`node_modules/${name}`, { resolved: dir, link: true }],
        ]),
      ]),
    }),
    'packages/my api/package.json': JSON.stringify({
      name: 'api',
      scripts: { test: 'node -r web/page.js -e 0' },
    }),
    'packages/web/package.json': '{"name":"web"}',
    'tools/package.json': '{}',
  });
  writeFiles(api, { '.env': '' });
  const { owner } = await startEngine({ script: () => say('Done.') });
  const suggested = await owner.suggestProject({ path: api });
  expect(suggested).toMatchObject({ setup: '(cd ../.. && npm ci)', referee: 'npm test' });
  expect(JSON.stringify(suggested)).not.toContain('.env');
  const { id } = await owner.saveProject({ path: api, setup: suggested.setup, referee: suggested.referee });
  expect((await owner.checkProject({ id })).check.result).toBe('pass');
  expect((await owner.suggestProject({ path: path.join(top, 'tools') })).setup).toBe(
    'npm install --no-package-lock',
  );
});

test('calibration finds a folder’s tasks among the commits that touch it, and runs them there', async () => {
  const { top, api } = monorepo();
  commit(top, { 'packages/my api/sum.js': FIXED, 'packages/my api/test/sum.test.js': `${TEST}// Fixed\n` });
  commit(top, { 'packages/web/page.js': '', 'packages/web/page.test.js': '' });
  const headcount = await startEngine({ script: () => say('Done.') });
  await headcount.owner.findTasks({ repo: api, referee: REFEREE });
  const view = await searched(headcount, api);
  expect([view.repository, view.search?.summary]).toEqual([api, '1 task in 2 commits.']);
  expect((await headcount.owner.calibration({ repo: top })).search).toBeNull();
  const run = await headcount.owner.calibrate({ repo: api });
  expect((await headcount.owner.calibration({ repo: api })).run?.id).toBe(run.id);
});

test('naming a file to copy in mends a held run, and a bad one is refused when it is named', async () => {
  const { api } = monorepo();
  const headcount = await startEngine({ script: cast({ lead: [write('sum.js', FIXED)] }) });
  const { owner } = headcount;
  const { id } = await owner.saveProject({ path: api, setup: 'cat .env', referee: REFEREE });
  const held = await headcount.run({ projectId: id });
  expect(JSON.stringify(openCard(held, 'retry'))).toContain('.env: No such file');

  await expect(owner.saveProject({ id, copy: ['.env'] })).rejects.toThrow('.env does not exist');
  await expect(owner.saveProject({ id, copy: [`${api}/.env`] })).rejects.toThrow('from the project’s folder');
  writeFiles(api, { '.env': '' });
  expect((await owner.saveProject({ id, copy: ['.env'] })).copy).toEqual(['.env']);
  expect((await headcount.settled((await owner.resume({ runId: held.id })).id)).outcome).toBe('pass');
});
