import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { newId } from '@/lib/core/id';
import { Output } from '@/lib/workspace/output';

/** Headcount's keys and settings, and what its own web server sets, which would change how a build behaves. */
const NOT_THE_OWNERS =
  /^(ANTHROPIC_|HEADCOUNT_|__NEXT_)|^(NODE_ENV|AUTH_TRUST_HOST|NEXT_(RUNTIME|DEPLOYMENT_ID|TELEMETRY_DISABLED))$/;

interface OwnerCommand {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  minutes: number;
  signal: AbortSignal;
}

/** Unlike a pipe, a file lets the program outlive Headcount, and a server that it starts outlive the program. */
async function namelessFile(): Promise<FileHandle> {
  const name = path.join(tmpdir(), newId('headcount-output'));
  const file = await open(name, 'ax+', 0o600);
  await rm(name);
  return file;
}

/** Runs a program outside the sandbox, with the owner's files and logins and no terminal. Only a card leads here. */
export async function runAsOwner(
  program: string,
  args: string[],
  { cwd, env, input, minutes, signal }: OwnerCommand,
): Promise<{ passed: boolean; output: string }> {
  const file = await namelessFile();
  const owners = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !NOT_THE_OWNERS.test(name)),
  );
  const timeout = AbortSignal.timeout(minutes * 60_000);
  try {
    signal.throwIfAborted();
    const child = spawn(program, args, {
      cwd,
      env: { ...(owners as NodeJS.ProcessEnv), GIT_TERMINAL_PROMPT: '0', ...env },
      detached: true,
      stdio: ['pipe', file.fd, file.fd],
    });
    const kill = () =>
      child.pid && !child.signalCode && child.exitCode === null && process.kill(-child.pid, 'SIGKILL');
    for (const end of [signal, timeout]) end.addEventListener('abort', kill);
    // A program is free to leave its input unread.
    child.stdin?.on('error', () => {}).end(input);
    const [exitCode, fault] = await once(child, 'exit').then(
      ([code]) => [code, timeout.aborted && `Stopped after ${minutes} minutes.`],
      (error) => [null, `${program} could not start: ${error.code}`],
    );
    signal.throwIfAborted();

    const printed = new Output(null);
    for await (const chunk of file.createReadStream({ start: 0, autoClose: false })) printed.add(chunk);
    return { passed: exitCode === 0, output: [printed.finish().trim(), fault].filter(Boolean).join('\n') };
  } finally {
    await file.close();
  }
}
