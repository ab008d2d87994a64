import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { program } from 'commander';
import { say } from '@/simulator/moves';
import { type Blow, faultRun, killServer } from '@/tests/faults/fault-run';
import { latch, openInstallation, PINNED } from '@/tests/support/installation';
import { createDatabase, startPostgres } from '@/tests/support/postgres-server';

const { kills, seed, only } = program
  .description('The long fault run. Build first. The full disk is a small tmpfs, and so needs root.')
  .option('--kills <n>', 'how many times to kill the server', Number, 200)
  .option('--seed <n>', 'for the moments and the provider’s faults', Number, 1)
  .option('--only <name>', 'one of kills, database, disk and recovery')
  .parse()
  .opts<{ kills: number; seed: number; only?: string }>();

const postgres = await startPostgres({ fsync: true });
const onPostgres = async () => ({ HEADCOUNT_DATABASE_URL: await createDatabase(postgres.url) });

const fillDisk: Blow = async ({ home }) => {
  const filler = path.join(home, 'filler');
  try {
    writeFileSync(filler, Buffer.alloc(300 * 2 ** 20));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
  }
  await sleep(3000);
  rmSync(filler);
};

async function withSmallDisk() {
  let mounted = '';
  const prepare: Blow = async ({ home }) => {
    mkdirSync(home);
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=200m,mode=700', 'tmpfs', home]);
    mounted = home;
  };
  const unmount = () => execFileSync('umount', ['--lazy', mounted]);
  return faultRun({ seed, prepare, cleanUp: unmount, blows: Array(10).fill(fillDisk) });
}

/** From kill -9 in the middle of a call to the same call from another process. */
async function recoverySeconds(): Promise<number[]> {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const [first, again] = [latch(), latch()];
    const waiting = [first, again];
    const script = () => {
      waiting.shift()?.open();
      return waiting.length > 0 ? latch().opened.then(() => say('')) : say('Done.');
    };
    const installation = await openInstallation({ env: await onPostgres(), script });
    await installation.cli(['run', 'Go.', ...PINNED, '--yes', '--detach']);
    await first.opened;
    await installation.launch(['worker']);
    await sleep(600 * round);
    await killServer(installation);
    const killedAt = performance.now();
    await again.opened;
    times.push(Math.round((performance.now() - killedAt) / 100) / 10);
    await installation.close();
  }
  return times;
}

const TRIALS = {
  kills: () => faultRun({ seed, blows: Array(kills).fill(killServer) }),
  database: async () =>
    faultRun({ seed, env: await onPostgres(), blows: Array(10).fill(postgres.crashAndRestart) }),
  disk: withSmallDisk,
  recovery: recoverySeconds,
};
try {
  for (const [name, trial] of Object.entries(TRIALS))
    if (name === (only ?? name)) console.log(name, await trial());
} finally {
  await postgres.stop();
}
