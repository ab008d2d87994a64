import { expect, test } from 'vitest';
import { eventually, install } from '../support/installation';
import { join, send } from './browser';

test('serve listens on loopback, prints a link until a password is set, and stops cleanly', async () => {
  const headcount = await install({ env: { LANG: 'tr_TR.UTF-8', LC_ALL: 'tr_TR.UTF-8' } });
  const first = await headcount.serve();
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await send(first.url, '/api/health')).status).toBe(200);
  first.child.kill('SIGTERM');
  expect(await first.child).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(`${first.url}/welcome?token=`),
    stderr: '',
  });
  expect(await headcount.server()).toBeNull();

  const second = await headcount.serve();
  const { link } = (await headcount.json(['password-link'])).value;
  expect(link).toContain(`${second.url}/welcome?token=`);
  expect((await join(link, 'correct horse battery')).session).toBeDefined();
  second.child.kill('SIGHUP');
  await second.child;

  const third = await headcount.serve();
  third.child.kill('SIGINT');
  expect(await third.child).toMatchObject({ exitCode: 0, stdout: expect.not.stringContaining('token') });
});

test('a second server is refused by name, and a killed one’s folder is taken over, however long its path', async () => {
  const headcount = await install({ homeName: 'a very long folder name '.repeat(8).trim() });
  const first = await headcount.serve();
  for (const port of ['0', new URL(first.url).port]) {
    const second = await headcount.cli(['serve', '--port', port]);
    expect(second.exitCode).toBe(1);
    expect(second.stderr).toContain(`pid ${first.pid}, ${first.url}`);
  }

  first.child.kill('SIGKILL');
  await first.child;
  const next = await headcount.serve();
  expect((await send(next.url, '/api/health')).status).toBe(200);
});

test('of servers started together, one serves', async () => {
  const headcount = await install();
  const results = await Promise.allSettled([headcount.serve(), headcount.serve(), headcount.serve()]);
  const { pid } = (await headcount.server())!;
  const refusals = results.flatMap((result) => (result.status === 'rejected' ? [result.reason.message] : []));
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining(`pid ${pid}`)));
});

test('a busy port is named with its cure', async () => {
  const headcount = await install();
  const { port } = new URL(headcount.simulator.url);
  const { exitCode, stderr } = await headcount.cli(['serve', '--port', port]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(new RegExp(`^Port ${port} is already in use.*--port\\.$`));
});

test('commands started together share one background server, which then exits by itself', async () => {
  const headcount = await install();
  const results = await Promise.all(['runs', 'cards', 'teams'].map((name) => headcount.json([name])));
  expect(results).toEqual(Array(3).fill({ exitCode: 0, stderr: '', value: [] }));
  expect(await headcount.server()).toMatchObject({ dashboardUrl: null });
  await eventually(async () => expect(await headcount.server()).toBeNull());
});

test('a background server that cannot start tells its caller why', async () => {
  const headcount = await install();
  const { exitCode, stderr } = await headcount.cli(['runs'], {
    env: { HEADCOUNT_DATABASE_URL: 'not a url' },
  });
  expect(exitCode).not.toBe(0);
  expect(stderr).toContain('HEADCOUNT_DATABASE_URL');
});

test('a command is not answered from a database other than the one it names', async () => {
  const headcount = await install();
  const { pid } = await headcount.serve();
  const env = { HEADCOUNT_DATABASE_URL: 'postgres://127.0.0.1:1/other' };
  const { exitCode, stderr } = await headcount.cli(['runs'], { env });
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`(pid ${pid}) was started with a different HEADCOUNT_DATABASE_URL`);
});

test.for(['0', '291', 'soon'])('HEADCOUNT_STALL_SECONDS=%s is refused with the range', async (seconds) => {
  const headcount = await install({ env: { HEADCOUNT_STALL_SECONDS: seconds } });
  const { exitCode, stderr } = await headcount.cli(['serve', '--port', '0']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('from 1 to 290')]);
});
