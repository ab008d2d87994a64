import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { ownHome, withHomeAlone } from '@/lib/cli/alone';
import { call } from '@/lib/cli/client';
import { LIVE_CAP_USD } from '@/lib/cli/live-check';
import { EXIT, print, progress } from '@/lib/cli/output';
import { table } from '@/lib/cli/views/layout';
import { refused } from '@/lib/core/problem';
import { plural } from '@/lib/core/text';
import { engineOptions } from '@/lib/server/environment';
import type { Holder } from '@/lib/server/lock';
import { askToStepDown } from '@/lib/server/request';
import type { Restored } from '@/lib/upkeep/restore';

const STEP_DOWN_POLL_MS = 50;

async function backUp(file: string): Promise<void> {
  ownHome();
  const backup = await call('backup', { file: path.resolve(file) });
  print(
    backup,
    ({ file, runs, bytes }) =>
      `Saved ${plural(runs, 'run')} in ${file} (${(bytes / 1e6).toFixed(2)} MB). It holds your keys, so keep it private.`,
  );
  backup.missing.forEach(progress);
  if (backup.missing.length > 0) process.exitCode = EXIT.failed;
}

async function restoreAlone(home: string, file: string): Promise<Restored> {
  const { restore } = await import('@/lib/upkeep/restore');
  async function onceFree(holder: Holder): Promise<Restored> {
    if (holder.dashboardUrl || !(await askToStepDown(home, holder, 'if-idle'))) {
      throw refused(
        `Headcount is running on ${home} (pid ${holder.pid}). Stop it, or set HEADCOUNT_HOME to a new folder.`,
      );
    }
    await sleep(STEP_DOWN_POLL_MS);
    return restoreAlone(home, file);
  }
  return withHomeAlone(home, () => restore(engineOptions(home), file), onceFree);
}

async function restore(file: string): Promise<void> {
  print(
    await restoreAlone(ownHome(), path.resolve(file)),
    ({ runs, madeAt }) =>
      `Restored ${plural(runs, 'run')} as of ${madeAt}. Stop the old installation, then start this one with ` +
      '`headcount serve`: work that was running goes on.',
  );
}

async function doctor(options: { live?: boolean }): Promise<void> {
  const checks = await (await import('@/lib/cli/doctor')).diagnose(options);
  const ok = checks.every(({ status }) => status !== 'fail');
  const rows = checks.map(({ check, status, text }) => [check, status, text]);
  print({ ok, checks }, () => table(['CHECK', 'STATUS', ''], rows));
  if (!ok) process.exitCode = EXIT.failed;
}

export function addUpkeepCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the key, git, sandbox, database and prices, and give the cure for each')
    .option('--live', `also make one real run, capped at $${LIVE_CAP_USD}`)
    .action(doctor);
  program
    .command('backup <file>')
    .description('save everything, keys included, in a new file; runs go on meanwhile')
    .action(backUp);
  program.command('restore <file>').description('fill an empty installation from a backup').action(restore);
}
