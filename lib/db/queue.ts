import { Logger, runMigrations, runTaskList, type TaskList } from 'graphile-worker';
import type { Pool } from 'pg';
import { log } from '@/lib/core/log';

export interface Queue {
  /** Postgres announces a job when it is added, not when it falls due, so look again then. */
  expect(runAt: Date): void;
  stop(): Promise<void>;
}

const logger = new Logger(() => (level, message) => {
  if (level === 'error') log.error(message);
});

export const migrateQueue = (pgPool: Pool): Promise<void> => runMigrations({ pgPool, logger });

export function startQueue(pgPool: Pool, tasks: TaskList): Queue {
  const options = { logger, concurrency: 4, pollInterval: 10_000, noHandleSignals: true };
  const workers = runTaskList(options, tasks, pgPool);
  return {
    expect(runAt) {
      const delay = runAt.getTime() - Date.now();
      if (delay > 0) setTimeout(() => workers.nudge(1), delay + 5).unref();
    },
    async stop() {
      await workers.gracefulShutdown();
    },
  };
}
