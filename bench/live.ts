import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, quantile } from 'simple-statistics';
import { io } from 'socket.io-client';
import type { RunView } from '@/lib/owner/views';
import { say } from '@/simulator/moves';
import { cast } from '@/tests/support/cast';
import { latch, openInstallation } from '@/tests/support/installation';

// The built server under load: how fast pages answer while 500 agents stream, and how fast a Traffic
// line reaches 100 sockets. The provider and the sockets share this process. Build first.

const [AGENTS, BROWSERS, SAMPLES] = [500, 100, 40];
const never = latch().opened.then(() => say(''));
let streaming = 0;
const installation = await openInstallation({
  script: cast({
    lead({ step, firstText }) {
      if (firstText.startsWith('Wait')) return never;
      const hires = Array.from({ length: AGENTS / 5 }, (_, n) => ({
        name: 'hire',
        input: { handle: `w${step}-${n}`, need: 'Talk.' },
      }));
      return step < 5 ? { tools: hires } : say('Waiting.');
    },
    '*'() {
      streaming++;
      // Five pieces of text a second from each agent, for two minutes.
      return { text: 'word '.repeat(6000), paceMs: 200 };
    },
  }),
});
const { url } = await installation.serve();
const headers = { authorization: `Bearer ${installation.token()}` };

async function command<Result>(name: string, input: object): Promise<Result> {
  const init = {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(input),
  };
  return (await fetch(`${url}/api/owner/${name}`, init)).json();
}

async function start(need: string): Promise<string> {
  const pins = { pattern: 'manager', model: 'claude-sonnet-5-6', budgetUsd: 1000 };
  const { id, cards } = await command<RunView>('submit', { need, taskType: 'bench', hires: 'auto', pins });
  await command('approve', { cardId: cards[0]?.id });
  return id;
}

const watch = (runId: string) => {
  const socket = io(url, { extraHeaders: headers, transports: ['websocket'], forceNew: true });
  return socket.on('connect', () => socket.emit('watch', { runId, afterSeq: 0 }));
};
const row = (what: string, times: number[]) => ({
  what,
  'median ms': Math.round(median(times)),
  'p95 ms': Math.round(quantile(times, 0.95)),
});

async function fanOut() {
  const runId = await start('Wait.');
  const times: number[] = [];
  const sockets = Array.from({ length: BROWSERS }, () =>
    watch(runId).on('run', ({ traffic }: RunView) => {
      for (const { text } of traffic)
        if (text.startsWith('at ')) times.push(performance.now() - Number(text.slice(3)));
    }),
  );
  await sleep(3000);
  for (let line = 0; line < SAMPLES; line++) {
    await command('send', { runId, handle: 'lead', kind: 'note', text: `at ${performance.now()}` });
    await sleep(150);
  }
  await sleep(1000);
  for (const socket of sockets) socket.close();
  if (times.length !== BROWSERS * SAMPLES) throw new Error(`${times.length} lines arrived`);
  return row(`a line, from its command to each of ${BROWSERS} sockets`, times);
}

async function timePage(path: string) {
  const times = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const started = performance.now();
    const response = await fetch(url + path, { headers, redirect: 'error' });
    await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    times.push(performance.now() - started);
  }
  return row(`${path.replace(/run_\w+/, 'RUN')}, with ${streaming} agents streaming`, times);
}

try {
  const table = [await fanOut()];
  const runId = await start('Hire everyone.');
  const watcher = watch(runId);
  while (streaming < AGENTS) await sleep(100);
  table.push(await timePage('/'), await timePage(`/runs/${runId}`));
  watcher.close();
  console.table(table);
  console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await installation.close();
}
