import { Output } from './output';
import { type Limits, startProcess } from './process';

/** Headcount's keys and settings, and what its own web server sets, which would change how a build behaves. */
const NOT_THE_OWNERS =
  /^(ANTHROPIC_|HEADCOUNT_|__NEXT_)|^(NODE_ENV|AUTH_TRUST_HOST|NEXT_(RUNTIME|DEPLOYMENT_ID|TELEMETRY_DISABLED))$/;

export interface OwnerCommand extends Limits {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
}

/** Runs a program outside the sandbox, with the owner's files and logins and no terminal. Only a card leads here. */
export async function runAsOwner(
  argv: string[],
  { cwd, env, input, ...limits }: OwnerCommand,
): Promise<{ passed: boolean; output: string }> {
  const owners = Object.entries(process.env).filter(([name]) => !NOT_THE_OWNERS.test(name));
  const { stdin, stdout, ended } = startProcess(
    {
      // One pipe keeps the two streams in the order in which they were written.
      argv: ['sh', '-c', 'exec "$@" 2>&1', 'headcount', ...argv],
      cwd,
      env: { ...(Object.fromEntries(owners) as Record<string, string>), GIT_TERMINAL_PROMPT: '0', ...env },
    },
    limits,
  );
  const printed = new Output(null);
  stdout.on('data', (chunk) => printed.add(chunk));
  stdin.end(input);
  const { exitCode, timedOut, stderr } = await ended;
  limits.signal?.throwIfAborted();
  const ending = timedOut ? `Stopped after ${limits.timeoutMs / 60_000} minutes.` : stderr;
  return { passed: exitCode === 0, output: [printed.finish().trim(), ending].filter(Boolean).join('\n') };
}
