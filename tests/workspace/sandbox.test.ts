import { spawn, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../support/folder';
import { startServer } from '../support/http';
import { writeFiles } from '../support/repository';
import { bubblewrapThatRefuses, never, run, setVariable, sh, startTeam } from './support';

/** A command that runs for long, and that can be told from all others on the machine. */
function sleeper() {
  const command = `sleep 600.${randomInt(1e9)}`;
  const isRunning = () => spawnSync('pgrep', ['-x', '-f', command]).status === 0;
  const becomes = (running: boolean) => expect.poll(isRunning, { timeout: 30_000 }).toBe(running);
  return { command, becomes };
}

test("a command cannot read the owner's home or repository, Headcount's data, or another checkout", async () => {
  const owner = tempDir();
  setVariable('HOME', owner);
  const { checkout, hire, home, repository, workspace } = await startTeam();
  const other = await hire('other');
  const folders = [owner, home, repository, other.path];
  for (const dir of folders) writeFiles(dir, { 'private.txt': 'private words' });

  expect(workspace.sandbox).toEqual({ works: true });
  for (const dir of folders) {
    expect((await run(checkout, `cat '${dir}/private.txt'`)).output).toMatch(/No such file/);
  }
});

test("a command has none of Headcount's variables, and sees no process but its own", async () => {
  setVariable('ANTHROPIC_API_KEY', 'made-up-key');
  const { checkout } = await startTeam();
  expect(await sh(checkout, 'env')).not.toContain('made-up-key');
  expect(await sh(checkout, 'cat /proc/[0-9]*/comm')).not.toMatch(/node|vitest/);
});

test('a command writes in its checkout, home and /tmp, and nowhere on the host', async () => {
  const outside = tempDir();
  const { checkout } = await startTeam();
  await sh(
    checkout,
    `touch here ~/here /tmp/here /dev/shm/here && mkdir -p ${outside} && touch ${outside}/new`,
  );
  expect(existsSync(path.join(outside, 'new'))).toBe(false);
  expect(await sh(checkout, 'for dir in / /usr /etc /dev . ; do test -w $dir && echo $dir; done')).toBe('.');
});

test("a command has no network, and its loopback is not the machine's", async () => {
  const { url, requests } = await startServer((_, response) => response.end());
  const { checkout } = await startTeam();
  expect((await run(checkout, `curl -sS ${url}`)).exitCode).toBe(7);
  expect(requests).toEqual([]);
});

test('the usual tools work, for a user who is not root', async () => {
  const { checkout } = await startTeam();
  await sh(
    checkout,
    'npm --version && git status && awk 1 a.txt && diff <(echo) <(echo) && echo > /dev/stderr',
  );
  expect(await sh(checkout, 'node --version; whoami')).toBe(`${process.version}\nagent`);
  expect(await sh(checkout, 'id -u')).not.toBe('0');
});

test('both streams come in order with the exit status, and odd bytes can be stored', async () => {
  const { checkout } = await startTeam();
  expect(await run(checkout, String.raw`echo 1; echo 2 >&2; cat; printf '\0\xff'; exit 3`)).toEqual({
    exitCode: 3,
    timedOut: false,
    output: '1\n2\n\uFFFD\uFFFD',
  });
  await expect(run(checkout, 'echo \0')).rejects.toThrow(/NUL/);
});

test('long output keeps both ends, and points to the rest', async () => {
  const { checkout } = await startTeam();
  const output = await sh(checkout, 'seq 200000');
  expect(output.length).toBeLessThan(30_200);
  expect(output).toMatch(/^1\n2\n.*\n200000$/s);
  const [file] = /\/headcount\/output\/\S+/.exec(output)!;
  expect(await sh(checkout, `wc -l < ${file}`)).toBe('200000');
  expect(await checkout.readFile(file, { offset: 100_000, limit: 1 })).toMatch(/^100000\n/);
});

test.each([
  [
    'memory',
    { memoryMb: 100 },
    `node -e 'globalThis.kept = Buffer.alloc(2e8, 1); setTimeout(() => {}, 6e5)'`,
    /100 MB/,
  ],
  ['processes', { processes: 20 }, 'for n in {1..30}; do sleep 600 & done; wait', /20 processes/],
])('a command over its limit on %s is stopped, and told why', async (overLimit, limits, command, notice) => {
  const { checkout } = await startTeam(undefined, { environment: { setup: null, limits } });
  const result = await run(checkout, command);
  expect(result).toMatchObject({
    exitCode: null,
    timedOut: false,
    overLimit,
    output: expect.stringMatching(notice),
  });
  expect(await sh(checkout, 'sleep 0.6; echo within')).toBe('within');
});

describe.each(['with', 'without'])('%s a sandbox', (mode) => {
  function start() {
    if (mode === 'without') bubblewrapThatRefuses('*');
    return startTeam();
  }

  test('a time-out ends the command and all that it started', async () => {
    const { checkout } = await start();
    const { command, becomes } = sleeper();
    const result = await checkout.run(`${command} & ${command}`, { timeoutMs: 500, signal: never });
    expect(result).toMatchObject({ exitCode: null, timedOut: true });
    await becomes(false);
  });

  test('an abort ends it, and what it left in the background ends with it', async () => {
    const { checkout } = await start();
    const { command, becomes } = sleeper();
    const stop = new AbortController();
    const running = checkout.run(command, { timeoutMs: 60_000, signal: stop.signal });
    await becomes(true);
    stop.abort();
    expect(await running).toMatchObject({ exitCode: null, timedOut: false });
    await sh(checkout, `${command} &`);
    await becomes(false);
  });

  test('kill -9 of Headcount leaves no orphan', async () => {
    const { home } = await start();
    const { command, becomes } = sleeper();
    const script = `
      const { openWorkspace } = await import('./lib/workspace/workspace.ts');
      const workspace = await openWorkspace({ home: process.argv[1] });
      const checkout = await workspace.team('team').existingCheckout('lead');
      await checkout.run('${command} & wait', { timeoutMs: 60000 });`;
    const server = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, home]);
    onTestFinished(() => void server.kill());
    await becomes(true);
    server.kill('SIGKILL');
    await becomes(false);
  });
});

test('a sandbox that does not work is reported with its cure, and work still goes from set-up to merge', async () => {
  bubblewrapThatRefuses('*');
  setVariable('ANTHROPIC_API_KEY', 'made-up-key');
  const environment = { setup: 'echo made > made.txt' };
  const { workspace, team, target, checkout, work, check, repository } = await startTeam(undefined, {
    environment,
  });
  expect(workspace.sandbox).toEqual({
    works: false,
    cause: expect.stringContaining('not on this machine'),
    cure: expect.stringContaining('user namespaces'),
  });
  expect(await sh(checkout, 'env')).not.toContain('made-up-key');
  const commit = await work('cp made.txt a.txt');
  expect((await check('grep made a.txt', commit)).result).toBe('pass');
  await team.merge(target, commit, 'Merge');
  expect(readFileSync(path.join(repository, 'a.txt'), 'utf8')).toBe('made\n');
  expect(existsSync(path.join(repository, 'made.txt'))).toBe(false);
});
