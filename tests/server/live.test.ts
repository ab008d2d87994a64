import { expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { eventually, type Installation, install, latch, PINNED } from '../support/installation';
import { createTestDatabase } from '../support/postgres';
import { bearer, openSocket, send } from './browser';

const asOwner = (headcount: Installation) => bearer(headcount.token());

/** Keeps what a page would, and asks again from its last line after each reconnection. */
function watch(headcount: Installation, url: string, runId: string) {
  const socket = openSocket(url, asOwner(headcount));
  const seen = { traffic: [] as any[], text: [] as string[], status: '', notices: 0, connections: 0 };
  socket.on('connect', () => {
    seen.connections++;
    socket.emit('watch', { runId, afterSeq: seen.traffic.at(-1)?.seq ?? 0 });
  });
  socket.on('run', (view) => {
    seen.traffic.push(...view.traffic);
    seen.status = view.status;
  });
  socket.on('text', ({ text }) => seen.text.push(text));
  socket.on('notice', () => seen.notices++);
  return { socket, seen };
}

test('no Traffic line is missing or doubled across dropped connections and a restart', async () => {
  const finish = latch();
  const headcount = await install({ script: () => finish.opened.then(() => say('Done.')) });
  const first = await headcount.serve();
  const { url } = first;
  const { value: run } = await headcount.json(['run', 'Think it over', ...PINNED, '--yes', '--detach']);
  const note = (text: string) =>
    send(url, '/api/owner/send', {
      headers: asOwner(headcount),
      body: JSON.stringify({ runId: run.id, handle: 'lead', text, kind: 'note' }),
    });
  await eventually(() => expect(headcount.simulator.requests).not.toEqual([]));

  const steady = watch(headcount, url, run.id);
  const flaky = watch(headcount, url, run.id);
  for (let round = 0; round < 4; round++) {
    await eventually(() => expect(flaky.socket.connected).toBe(true));
    const notes = Promise.all([1, 2, 3, 4, 5].map((n) => note(`note ${round}.${n}`)));
    flaky.socket.io.engine.close();
    await notes;
    await eventually(() => expect(flaky.seen.connections).toBe(round + 2));
  }
  first.child.kill('SIGTERM');
  await first.child;
  await headcount.launch(['serve', '--port', new URL(url).port]);
  const late = watch(headcount, url, run.id);
  finish.open();

  const { value: ended } = await headcount.json(['show', run.id, '--wait']);
  expect(ended.traffic.filter((line: any) => /^note \d/.test(line.text))).toHaveLength(20);
  for (const { seen } of [steady, flaky, late]) {
    await eventually(() => expect(seen.status).toBe('done'));
    expect(seen.traffic).toEqual(ended.traffic);
  }
});

test('a watcher hears of cards and changes, and gets a reply whole as it streams', async () => {
  const reply = 'A reply of many words. '.repeat(40).trim();
  const headcount = await install({ script: () => ({ text: reply, paceMs: 2 }) });
  const { url } = await headcount.serve();
  const heard: string[] = [];
  const bystander = openSocket(url, asOwner(headcount)).onAny((event) => heard.push(event));
  bystander.emit('watch', null).emit('watch', { runId: 'run_missing', afterSeq: 0 });
  await eventually(() => expect(bystander.connected).toBe(true));

  const { value: run } = await headcount.json(['run', 'Say something', ...PINNED]);
  const { seen } = watch(headcount, url, run.id);
  await eventually(() => expect(seen.status).toBe('waiting'));
  await headcount.cli(['approve', run.cards[0].id]);
  await eventually(() => expect(seen.status).toBe('done'));

  expect(seen.text.join('')).toBe(reply);
  await eventually(() => expect(new Set(heard)).toEqual(new Set(['notice', 'changed'])));
});

test('a worker’s text and cards reach a browser on each of two servers, once', async () => {
  const reply = 'The same words again. '.repeat(40).trim();
  const question = use('ask', { question: 'Go on?', options: [], recommendation: 'Yes' }, reply);
  const speak = latch();
  const env = { HEADCOUNT_DATABASE_URL: await createTestDatabase() };
  const worker = await install({
    env,
    script: ({ step }) => speak.opened.then(() => (step === 0 ? { ...question, paceMs: 5 } : say('Asked.'))),
  });
  const silent = { env, script: () => new Promise<never>(() => {}) };
  const servers = [await install(silent), await install(silent)] as const;

  // Any process may take a turn, so the server that began the run stops until the worker has it.
  await worker.launch(['worker']);
  const { child } = await servers[0].serve();
  const { value: run } = await servers[0].json(['run', 'Ask', ...PINNED, '--yes', '--detach']);
  child.kill('SIGTERM');
  await child;
  await eventually(() => expect(worker.simulator.requests).toHaveLength(1));

  const browsers = await Promise.all(
    servers.map(async (each) => watch(each, (await each.serve()).url, run.id)),
  );
  for (const { seen } of browsers) await eventually(() => expect(seen.status).toBe('running'));
  await servers[1].cli(['show', run.id]);
  speak.open();
  for (const { seen } of browsers) {
    await eventually(() => expect([seen.status, seen.text.join('')]).toEqual(['waiting', `${reply}Asked.`]));
    expect(seen.notices).toBe(1);
  }
});
