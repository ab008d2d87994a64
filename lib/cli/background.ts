import { fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '@/lib/core/package-path';
import { isProblem, messageOf, Problem, type ProblemKind, refused } from '@/lib/core/problem';
import { openHome } from '@/lib/server/environment';

export const BACKGROUND_COMMAND = 'background-server';
const MAX_LOG_BYTES = 5 * 2 ** 20;

/** What a background server tells the command that started it. */
type Report = { failure?: { kind: ProblemKind; message: string } };

export const logPath = (home: string): string => path.join(home, 'server.log');

function openLog(file: string): number {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
  return openSync(file, 'a', 0o600);
}

/** Returns once the new server is ready, or has left the data folder to one that was quicker. */
export async function startBackgroundServer(home: string): Promise<void> {
  const log = openLog(logPath(home));
  const server = fork(packagePath('dist', 'headcount.js'), [BACKGROUND_COMMAND], {
    cwd: home,
    env: { ...process.env, HEADCOUNT_HOME: home },
    detached: true,
    // None of the caller's streams: a script that reads them would wait for the server to exit.
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);

  const [report]: (Report | undefined)[] = await Promise.race([
    once(server, 'message'),
    once(server, 'disconnect'),
  ]);
  if (!report) throw refused(`Headcount's server stopped as it started. See ${logPath(home)}.`);
  if (report.failure) throw new Problem(report.failure.kind, report.failure.message);
}

/** The other side of `startBackgroundServer`. */
export async function serveInBackground(): Promise<void> {
  // The command that started this may be gone, and that is no reason to stop.
  const tell = (report: Report) => new Promise((done) => process.send?.(report, done) ?? done(null));
  try {
    const { runServer } = await import('@/lib/server/server');
    const site = { host: '127.0.0.1' };
    await runServer({ home: openHome(), site, port: 0, background: true, onReady: () => void tell({}) });
    await tell({});
  } catch (error) {
    const failure = isProblem(error)
      ? error
      : refused(`Headcount's server could not start: ${messageOf(error)}`);
    await tell({ failure: { kind: failure.kind, message: failure.message } });
    throw error;
  }
}
