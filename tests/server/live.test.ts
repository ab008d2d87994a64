import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { eventually, type Installation, install, latch, PINNED } from '../support/installation';
import { openSocket, send } from './browser';

const asOwner = (headcount: Installation) => ({ authorization: `Bearer ${headcount.token()}` });

/** Keeps what a page would, and asks again from its last line after each reconnection. */
function watch(headcount: Installation, url: string, runId: string) {
  const socket = openSocket(url, asOwner(headcount));
  const seen = { traffic: [] as any[], text: [] as string[], status: '', connections: 0 };
  socket.on('connect', () => {
    seen.connections++;
    socket.emit('watch', { runId, afterSeq: seen.traffic.at(-1)?.seq ?? 0 });
  });
  socket.on('run', (view) => {
    seen.traffic.push(...view.traffic);
    seen.status = view.status;
  });
  socket.on('text', ({ text }) => seen.text.push(text));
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
