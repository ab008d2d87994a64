import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { DiskExcess, DiskMeter } from './disk-meter';
import { type Allowance, type Excess, watch } from './watchdog';

export interface Launch {
  argv: [string, ...string[]];
  cwd: string;
  env: Record<string, string>;
}

export interface Limits {
  timeoutMs: number;
  signal?: AbortSignal;
  allowance?: Allowance;
  meter?: DiskMeter;
}

export interface Running {
  stdin: Writable;
  stdout: Readable;
  /** Never rejects: a program that could not start has said why in `stderr`. */
  ended: Promise<{
    exitCode: number | null;
    timedOut: boolean;
    overLimit?: Excess | DiskExcess;
    stderr: string;
  }>;
  kill(): void;
}

const STDERR_LIMIT = 4_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Starts a process group, all of which ends with its leader, at a limit, or on abort. */
export function startProcess({ argv: [file, ...args], cwd, env }: Launch, limits: Limits): Running {
  const child = spawn(file, args, { cwd, env: env as NodeJS.ProcessEnv, detached: true });
  let timedOut = false;
  let overLimit: Excess | DiskExcess | undefined;
  let stderr = '';
  let alive = true;

  function kill() {
    try {
      if (alive && child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has already gone.
    }
  }
  const timer = setTimeout(
    () => {
      timedOut = true;
      kill();
    },
    Math.min(limits.timeoutMs, LONGEST_TIMER_MS),
  );
  function stopFor(excess: Excess | DiskExcess) {
    overLimit = excess;
    kill();
  }
  const watches = child.pid
    ? [
        limits.allowance && watch(child.pid, limits.allowance, stopFor),
        limits.meter?.watch(child.pid, stopFor),
      ]
    : [];
  limits.signal?.addEventListener('abort', kill);
  if (limits.signal?.aborted) kill();

  // A program is free to leave its input unread.
  child.stdin.on('error', () => {});
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_LIMIT);
  });

  const ended: Running['ended'] = new Promise((resolve) => {
    function end(exitCode: number | null) {
      kill();
      alive = false;
      clearTimeout(timer);
      for (const unwatch of watches) unwatch?.();
      limits.signal?.removeEventListener('abort', kill);
      const finish = () => resolve({ exitCode, timedOut, overLimit, stderr: stderr.trim() });
      // With no sandbox, a daemon can leave the group and hold the pipes open for ever.
      const grace = setTimeout(finish, 1_000);
      child.once('close', () => {
        clearTimeout(grace);
        finish();
      });
    }
    child.once('exit', end);
    child.once('error', (error) => {
      stderr = error.message;
      end(null);
    });
  });
  return { stdin: child.stdin, stdout: child.stdout, ended, kill };
}
