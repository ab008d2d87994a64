import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { packagePath } from '@/lib/core/package-path';
import { findHolder } from '@/lib/server/lock';
import { say } from '@/simulator/moves';
import { type Script, startSimulator } from '@/simulator/simulator';

export const HEADCOUNT = packagePath('dist', 'headcount.js');

/** With these, planning calls no model. */
export const PINNED = ['--type', 'bug-fix', '--pattern', 'solo', '--model', 'claude-sonnet-5-6'];

export { eventually, latch } from './waiting';

interface Options {
  script?: Script;
  env?: Record<string, string | undefined>;
  /** The data folder's path within a temporary one. */
  homeName?: string;
}

/** The built command with a data folder and a Messages server of its own, driven as a user would. */
export async function openInstallation({
  script = () => say('Done.'),
  env,
  homeName = 'home',
}: Options = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-installation-'));
  const home = path.join(folder, homeName);
  const simulator = await startSimulator({ script });
  const children: ReturnType<typeof spawn>[] = [];
  const environment = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    HEADCOUNT_HOME: home,
    ANTHROPIC_API_KEY: simulator.apiKey,
    ANTHROPIC_BASE_URL: simulator.url,
    ...env,
  };

  const spawn = (args: string[], { cwd = folder, env = {}, input = '' }) =>
    execa(HEADCOUNT, args, {
      // A clean stop waits for calls in flight, which is longer than execa would.
      forceKillAfterDelay: false,
      cwd,
      env: { ...environment, ...env },
      extendEnv: false,
      reject: false,
      all: true,
      input,
    });

  function cli(args: string[], options: { cwd?: string; env?: Options['env']; input?: string } = {}) {
    const child = spawn(args, options);
    children.push(child);
    return child;
  }

  async function json(args: string[], options?: Parameters<typeof cli>[1]) {
    const { exitCode, stdout, stderr } = await cli([...args, '--json'], options);
    return { exitCode, stderr, value: JSON.parse(stdout) };
  }

  /** Starts a command that stays, and waits until it says that it is ready. */
  async function launch(args: string[]) {
    const child = cli(args);
    for await (const line of createInterface(child.stdout)) {
      if (!line.includes(' is ready')) continue;
      child.stdout.resume();
      return { child, pid: child.pid!, url: line.match(/http\S+/)?.[0] ?? '' };
    }
    throw new Error(`${args[0]} did not start: ${(await child).stderr}`);
  }

  return {
    folder,
    home,
    simulator,
    environment,
    cli,
    json,
    launch,
    serve: (...args: string[]) => launch(['serve', '--port', '0', ...args]),
    server: () => findHolder(home),
    token: () => readFileSync(path.join(home, 'secrets', 'cli-token'), 'utf8'),
    async close() {
      for (const child of children) child.kill('SIGKILL');
      await Promise.all(children);
      const background = await findHolder(home);
      if (background) process.kill(background.pid, 'SIGKILL');
      await simulator.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Installation = Awaited<ReturnType<typeof openInstallation>>;

/** An installation that lasts for one test. */
export async function install(options?: Options): Promise<Installation> {
  const installation = await openInstallation(options);
  onTestFinished(installation.close);
  return installation;
}
