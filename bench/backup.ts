/** Time and peak memory of backup and restore, at two sizes: `npm run build:dist && npx tsx bench/backup.ts`. */
import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { packagePath } from '@/lib/core/package-path';
import { databaseOf, openDatabase } from '@/lib/db/open';
import { findHolder } from '@/lib/server/lock';

const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Messages of 1 KB, and as many bytes again in a file that does not compress. */
async function fill(home: string, messages: number): Promise<void> {
  const { pool, close } = await openDatabase(databaseOf({ home }));
  await pool.query(
    `insert into messages (agent_id, seq, role, content)
     select 'agent', n, 'user', '"' || repeat(md5(n::text), 32) || '"' from generate_series(1, $1::int) n`,
    [messages],
  );
  await close();
  mkdirSync(path.join(home, 'projects'));
  for (let mb = 0; mb < messages / 1000; mb++)
    appendFileSync(path.join(home, 'projects/pack'), randomBytes(1e6));
}

async function headcount(home: string, ...args: string[]) {
  const env = { HEADCOUNT_HOME: home, HEADCOUNT_DATABASE_URL: '' };
  return execa({
    env,
  })`${process.execPath} --import ${PRINT_PEAK} ${packagePath('dist', 'headcount.js')} ${args}`;
}

const toMb = (kib: unknown) => Math.round((Number(kib) * 1024) / 1e6);
const results = [];
for (const messages of [20_000, 200_000]) {
  const dir = mkdtempSync(path.join(tmpdir(), 'headcount-bench-'));
  const [home, file] = [path.join(dir, 'home'), path.join(dir, 'backup')];
  await fill(home, messages);
  const backup = await headcount(home, 'backup', file);
  const server = await findHolder(home);
  if (!server) throw new Error('The server left before it could be measured');
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  process.kill(server.pid, 'SIGKILL');
  const restore = await headcount(path.join(dir, 'new'), 'restore', file);
  results.push({
    'data, MB': messages / 500,
    'backup, s': (backup.durationMs / 1000).toFixed(1),
    'server peak, MB': toMb(/VmHWM:\s+(\d+)/.exec(status)?.[1]),
    'restore, s': (restore.durationMs / 1000).toFixed(1),
    'restore peak, MB': toMb(restore.stderr),
  });
  rmSync(dir, { recursive: true });
}
console.table(results);
console.log(`Node ${process.version}, load average ${loadavg()[0]?.toFixed(1)}`);
