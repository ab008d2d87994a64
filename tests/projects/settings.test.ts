import { expect, onTestFinished, test } from 'vitest';
import { say } from '@/simulator/moves';
import { bash } from '../engine/fixtures';
import { cast, startEngine } from '../support/engine';
import { openInstallation } from '../support/installation';
import { tempRepository } from '../workspace/support';

const TOKEN = 'made-up-token-0123456789';
const NEEDS_TOKEN = 'echo "using $TOKEN"; test "$(printf %s "$TOKEN" | wc -c)" = 24';

test('a credential reaches the project’s set-up alone, is never shown, and survives an edit that leaves it out', async () => {
  const headcount = await startEngine({ script: cast({ lead: [bash('env; cat seen')] }) });
  const { owner } = headcount;
  const path = tempRepository({ 'a.txt': '' });
  const saved = await owner.saveProject({
    path,
    setup: NEEDS_TOKEN,
    credentials: { TOKEN },
    timeoutMinutes: 3,
  });
  const { id } = saved;
  const renamed = await owner.saveProject({ id, name: 'Shop', credentials: { OTHER: 'another-secret' } });
  expect(renamed).toEqual({ ...saved, name: 'Shop', credentialNames: ['TOKEN', 'OTHER'] });
  const checked = await owner.checkProject({ id });
  expect(checked.ready).toBe(true);

  const run = await headcount.run({ projectId: id, setup: 'echo "token: [$TOKEN]" > seen' });
  const prompt = headcount.requestsOf('lead').at(-1)!.allText;
  expect(prompt).toContain('token: []');
  expect(JSON.stringify([saved, await owner.projects({}), checked, run, prompt])).not.toContain(TOKEN);

  await owner.saveProject({ id, credentials: { TOKEN: null } });
  expect(await owner.checkProject({ id })).toMatchObject({ ready: false });
});

test('a bad setting is refused with its cure, and changes nothing', async () => {
  const { owner, home } = await startEngine({ script: () => say('Done.') });
  const path = tempRepository({ 'a.txt': '' });
  const saved = await owner.saveProject({ path });
  const edits: [object, string | RegExp][] = [
    [{ credentials: { PIN: '1234' } }, /^(?!.*1234).*make it a variable/],
    [{ variables: { 'A B': '' } }, 'letters, digits'],
    [{ toolchains: [home] }, "Headcount's data"],
    [{ allowedHosts: ['https://example.com'] }, 'such as example.com'],
    [{ packages: [{ path: 'a/../..', command: 'true' }] }, 'inside the repository'],
    [{ timeoutMinutes: 0 }, 'above zero'],
    [{ deploy: { command: 'make deploy', check: ' ' } }, 'deploy check is empty'],
    [{ service: [] }, '"service"'],
    [{ path: 'relative' }, 'not a full path'],
    [{ id: undefined, path }, 'already the project'],
    [{ id: undefined }, 'Give the folder or the URL'],
    [{ id: 'project_gone' }, 'no project'],
  ];
  for (const [edit, cure] of edits)
    await expect(owner.saveProject({ id: saved.id, name: 'Changed', ...edit })).rejects.toThrow(cure);
  expect(await owner.projects({})).toEqual([saved]);
});

test('the command line adds a project as suggested, checks it, mends it and removes it', async () => {
  const { cli, json, close } = await openInstallation();
  onTestFinished(close);
  const cwd = tempRepository({ Makefile: 'test:\n\tno-such-runner\n' });
  const settings = ['--name', 'shop', '--setup', NEEDS_TOKEN, '--credential', 'TOKEN', '--var', 'A=b=c'];
  const added = await json(['project', 'add', '.', ...settings], { cwd, env: { TOKEN } });
  expect(added.value).toMatchObject({ path: cwd, referee: 'make test', variables: { A: 'b=c' } });
  expect(await cli(['project', 'check', 'shop'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('The program no-such-runner is not in the sandbox'),
  });

  const typedOut = await cli(['project', 'edit', 'shop', '--credential', `TOKEN=${TOKEN}`]);
  expect(typedOut).toMatchObject({ exitCode: 2, all: expect.not.stringContaining(TOKEN) });
  const mend = ['--referee', 'test $A = b=c', '--set', 'limits={"processes":64}'];
  const { stdout } = await cli([
    'project',
    'edit',
    'shop',
    ...mend,
    '--deploy',
    'up',
    '--deploy-check',
    'ping',
  ]);
  expect(stdout).toMatch(/Credential +TOKEN\n.*processes: 64\n.*up, checked by ping/);
  expect((await json(['project', 'check', cwd])).value).toMatchObject({
    ready: true,
    check: { result: 'pass' },
  });
  expect((await json(['project', 'remove', 'shop'])).value).toEqual([]);
});
