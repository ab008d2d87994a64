import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMANDS } from '@/lib/owner/commands';
import { postTo } from '@/lib/server/request';
import { eventually, type Installation, openInstallation } from '../support/installation';
import { createTestDatabase } from '../support/postgres';
import { bearer, choosePassword, command, connects, join, openSocket } from './browser';

// Two dashboards with separate data folders on one Postgres. What is made on `first` is used on `second`.

const NEED = {
  need: 'Answer me',
  taskType: 'bug-fix',
  pins: { pattern: 'solo', model: 'claude-sonnet-5-6' },
};
const ACTIONS = Object.entries(COMMANDS).flatMap(([name, { kind }]) => (kind === 'action' ? [name] : []));

let installations: Installation[];
let first: string;
let second: string;
let owner: { cookie: string };

const asOwner = async (name: string, input?: object) => (await command(first, owner, name, input)).value;
const makeToken = (role: string) => asOwner('createToken', { name: `for ${role}`, role });

async function addViewer(name: string) {
  const { cookie } = await join(first + (await asOwner('invite', { name })).path, 'a viewer’s password');
  return { cookie };
}

beforeAll(async () => {
  const env = { HEADCOUNT_DATABASE_URL: await createTestDatabase() };
  installations = await Promise.all([openInstallation({ env }), openInstallation({ env })]);
  [first = '', second = ''] = await Promise.all(installations.map(async (each) => (await each.serve()).url));
  owner = { cookie: (await choosePassword(installations[0]!.home, 'correct horse battery')).cookie };
});
afterAll(() => Promise.all(installations.map((each) => each.close())));

test('a viewer watches a run live from another server, and is refused every action', async () => {
  const viewer = await addViewer('watcher');
  const run = await asOwner('submit', NEED);
  const statuses: string[] = [];
  openSocket(second, viewer)
    .on('run', ({ status }) => statuses.push(status))
    .emit('watch', { runId: run.id, afterSeq: 0 });
  await eventually(() => expect(statuses).toContain('waiting'));

  for (const headers of [viewer, bearer((await makeToken('viewer')).token)]) {
    expect((await command(second, headers, 'run', { runId: run.id })).status).toBe(200);
    for (const name of [...ACTIONS, 'people', 'tokens', 'audit']) {
      const answer = await command(second, headers, name, { runId: run.id, cardId: run.cards[0].id });
      expect([answer.status, answer.value.error.kind], name).toEqual([403, 'forbidden']);
    }
  }
  await asOwner('stop', { runId: run.id });
  await eventually(() => expect(statuses).toContain('stopped'));
});

test('an agent’s token submits a need, and can answer no card by any command or field', async () => {
  const agent = bearer((await makeToken('agent')).token);
  const { value: run } = await command(second, agent, 'submit', NEED);
  for (const name of ACTIONS.filter((each) => each !== 'plan' && each !== 'submit')) {
    const input = { runId: run.id, cardId: run.cards[0].id };
    expect((await command(second, agent, name, input)).status, name).toBe(403);
  }
  for (const field of [
    { hires: 'auto' },
    { anyHost: true },
    { setup: 'env' },
    { repo: installations[0]!.folder },
  ])
    expect((await command(second, agent, 'submit', { ...NEED, ...field })).status).toBe(403);
  expect(await connects(second, agent, 'websocket')).toBe(false);
  expect((await asOwner('run', { runId: run.id })).cards).toMatchObject([{ kind: 'plan', status: 'open' }]);
});

test('an agent’s token plans at most 30 needs an hour', async () => {
  const agent = bearer((await asOwner('createToken', { name: 'looping', role: 'agent' })).token);
  const statuses = [];
  for (let n = 0; n < 31; n++)
    statuses.push((await command(n % 2 ? first : second, agent, 'plan', NEED)).status);
  expect(statuses).toEqual([...Array(30).fill(200), 409]);
});

test('revoking a token, or removing a person, ends their open streams on every server', async () => {
  const { id: tokenId, token } = await makeToken('owner');
  const leaver = await addViewer('leaver');
  const run = await asOwner('submit', NEED);
  const following = await postTo({ url: second, token }, '/api/follow', { runId: run.id });
  const sockets = [bearer(token), leaver, owner].map((headers) =>
    openSocket(second, headers, { transports: ['websocket'], reconnection: false }),
  );
  const connected = () => sockets.map((socket) => socket.connected);
  await eventually(() => expect(connected()).toEqual([true, true, true]));

  await asOwner('revokeToken', { tokenId });
  await asOwner('removePerson', { name: 'leaver' });
  for (const headers of [bearer(token), leaver])
    expect((await command(second, headers, 'runs')).status).toBe(401);
  expect((await following.toArray()).join('')).toMatch(/\{"error":\{"kind":"unauthorised".*\n$/);
  await eventually(() => expect(connected()).toEqual([false, false, true]));
});

test('the audit log says who decided what, and holds no key, token or link', async () => {
  const key = 'sk-ant-not-for-the-log';
  const { token } = await asOwner('createToken', { name: 'CI', role: 'owner' });
  const { path } = await asOwner('invite', { name: 'Auditor' });
  await asOwner('setKey', { key });
  await asOwner('approve', { cardId: key });
  const run = await asOwner('submit', { ...NEED, notes: key, pins: { ...NEED.pins, budgetUsd: 2 } });
  await command(second, bearer(token), 'deny', { cardId: run.cards[0].id, reason: key });
  await asOwner('approve', { cardId: run.cards[0].id });

  const card = { kind: 'plan', amountUsd: 2 };
  expect(await asOwner('audit', { runId: run.id })).toMatchObject([
    { who: 'owner', via: 'dashboard', command: 'approve', outcome: 'refused', details: card },
    { who: 'owner', via: 'token CI', command: 'deny', outcome: 'done', details: card },
    { who: 'owner', via: 'dashboard', command: 'submit', outcome: 'done', details: { budgetUsd: 2 } },
  ]);
  expect((await installations[1]!.cli(['audit', '--limit', '9'])).stdout).toMatch(
    /owner +dashboard +set key +done/,
  );
  const everything = JSON.stringify([
    await asOwner('audit', { limit: 1000 }),
    await asOwner('tokens'),
    await asOwner('people'),
  ]);
  for (const secret of [key, token, path.split('=')[1], 'correct horse'])
    expect(everything).not.toContain(secret);
});
