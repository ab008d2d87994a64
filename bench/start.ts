/** Time to ready and idle memory with the embedded database: `npm run build && npx tsx bench/start.ts`. */
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { median } from 'simple-statistics';
import { packagePath } from '@/lib/core/package-path';

const ROUNDS = 3;
const IDLE_MS = 30_000;

async function residentMb(pid: number | undefined): Promise<number> {
  return (Number((await execa`ps -o rss= -p ${String(pid)}`).stdout) * 1024) / 1e6;
}

/** Of all its threads. It says what a busy machine's clock cannot. Linux only. */
async function cpuSeconds(pid: number | undefined): Promise<number> {
  const [user, system] = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

/** From starting the process until its health check answers; then idle, once it has drawn a page. */
async function start(home: string, idleMs: number) {
  const began = performance.now();
  const server = execa(packagePath('dist', 'headcount.js'), ['serve', '--port', '0'], {
    env: { HEADCOUNT_HOME: home, HEADCOUNT_DATABASE_URL: '' },
    stderr: 'inherit',
  });
  try {
    let url: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      url = /http\S+/.exec(line)?.[0];
      if (url) break;
    }
    server.stdout.resume();
    if (!(await fetch(`${url}/api/health`)).ok) throw new Error('The server is not healthy');
    const seconds = (performance.now() - began) / 1000;
    const [cpu, readyMb] = [await cpuSeconds(server.pid), await residentMb(server.pid)];
    await (await fetch(`${url}/sign-in`)).text();
    await sleep(idleMs);
    return { seconds, cpu, readyMb, idleMb: await residentMb(server.pid) };
  } finally {
    server.kill();
    await server;
  }
}

type Start = Awaited<ReturnType<typeof start>>;
const starts: Record<string, Start[]> = { first: [], later: [] };
for (let round = 1; round <= ROUNDS; round++) {
  const home = await mkdtemp(path.join(tmpdir(), 'headcount-bench-'));
  for (const list of Object.values(starts)) list.push(await start(home, round === ROUNDS ? IDLE_MS : 0));
  await rm(home, { recursive: true });
}

console.table(
  Object.entries(starts).map(([name, list]) => ({
    start: name,
    [`ready, s (median of ${ROUNDS})`]: median(list.map(({ seconds }) => seconds)).toFixed(2),
    'CPU, s': median(list.map(({ cpu }) => cpu)).toFixed(2),
    'MB when ready': median(list.map(({ readyMb }) => readyMb)).toFixed(0),
    [`MB after ${IDLE_MS / 1000} s idle`]: list.at(-1)?.idleMb.toFixed(0),
  })),
);
console.log(`Node ${process.version}, load average ${loadavg()[0]?.toFixed(1)}`);
