import type { Readable } from 'node:stream';
import { execa } from 'execa';

export const IDENTITY = {
  GIT_AUTHOR_NAME: 'Headcount',
  GIT_AUTHOR_EMAIL: 'headcount@localhost',
  GIT_COMMITTER_NAME: 'Headcount',
  GIT_COMMITTER_EMAIL: 'headcount@localhost',
};

/** The author of what an agent commits by itself. */
export const AGENT_NAME = 'Headcount agent';

const SETTINGS = Object.entries({
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.quotePath': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
});

/** For every git call of Headcount's: English messages, no hooks, no work in the background. */
const ALWAYS = {
  ...IDENTITY,
  LC_ALL: 'C',
  GIT_ALLOW_PROTOCOL: 'file',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_CONFIG_COUNT: String(SETTINGS.length),
  ...Object.fromEntries(
    SETTINGS.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ),
};

/** Git with nobody's personal settings. */
export const PLAIN_GIT: Record<string, string> = { ...ALWAYS, HOME: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** The owner's own settings (line endings, filters, trusted folders) apply in the owner's repository. */
export const ownerSettings = () => ({
  HOME: process.env.HOME,
  XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME,
  GIT_CONFIG_GLOBAL: process.env.GIT_CONFIG_GLOBAL,
  GIT_CONFIG_NOSYSTEM: process.env.GIT_CONFIG_NOSYSTEM,
  SUDO_UID: process.env.SUDO_UID,
});

export interface GitOptions {
  input?: string | Readable;
  env?: Record<string, string | undefined>;
  /** Ends it after this long. It has no terminal, so SSH fails instead of asking a question that nobody sees. */
  unattendedMs?: number;
}

/** Starts the host's git. Never point it at a folder that an agent has had. */
export const startGit = (dir: string, args: string[], { input, env, unattendedMs }: GitOptions = {}) =>
  execa('git', ['-C', dir, ...args], {
    env: { PATH: process.env.PATH, ...PLAIN_GIT, ...env },
    extendEnv: false,
    input,
    timeout: unattendedMs,
    detached: unattendedMs !== undefined,
    reject: false,
  });

export async function git(dir: string, args: string[], options?: GitOptions): Promise<string> {
  const result = await startGit(dir, args, options);
  if (result.failed) throw new Error(`git ${args[0]} failed: ${result.stderr || result.shortMessage}`);
  return result.stdout;
}

/** For output of any size. The stream fails if git does, and git ends if the stream is dropped. */
export function streamGit(
  dir: string,
  args: string[],
  input = '',
  settings: GitOptions['env'] = {},
): Readable {
  const env = { PATH: process.env.PATH, ...PLAIN_GIT, ...settings };
  return execa('git', ['-C', dir, ...args], { env, extendEnv: false, input, buffer: false }).readable();
}

/** A pack of everything that `commits` reach and `known` do not. */
export function packFrom(dir: string, commits: string[], known: string[]): Readable {
  const revisions = [...commits, ...known.map((commit) => `^${commit}`), ''].join('\n');
  return streamGit(dir, ['pack-objects', '--revs', '--stdout', '-q'], revisions);
}

export const ownerGit = (dir: string, args: string[]) => startGit(dir, args, { env: ownerSettings() });

export const splitAtNul = (text: string): string[] => text.split('\0').filter(Boolean);
