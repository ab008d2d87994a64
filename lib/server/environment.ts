import { chmodSync, mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import { digestOf } from '@/lib/core/digest';
import { badInput, messageOf } from '@/lib/core/problem';

/** What a server reads from its environment once, and so may hold after the caller's has changed. */
const ENGINE_VARIABLES = ['ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', 'HEADCOUNT_DATABASE_URL'] as const;
const STICKY_BIT = 0o1000;
/** Undici gives up at five minutes. */
const LONGEST_STALL_SECONDS = 290;

export const DEFAULT_PORT = 4680;

const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

/** The data folder, made if need be, and readable by this user alone. */
export function openHome(): string {
  const home = path.resolve(variable('HEADCOUNT_HOME') ?? envPaths('headcount', { suffix: '' }).data);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    if (statSync(home).mode & STICKY_BIT) throw new Error('it is shared by all users');
    chmodSync(home, 0o700);
  } catch (error) {
    throw badInput(
      `Cannot keep data in ${home} (${messageOf(error)}). Set HEADCOUNT_HOME to a folder of your own.`,
    );
  }
  return home;
}

function stallMs(): number | undefined {
  const given = variable('HEADCOUNT_STALL_SECONDS');
  if (given === undefined) return undefined;
  const seconds = Number(given);
  if (seconds >= 1 && seconds <= LONGEST_STALL_SECONDS) return Math.round(seconds * 1000);
  throw badInput(`HEADCOUNT_STALL_SECONDS must be a number from 1 to ${LONGEST_STALL_SECONDS}.`);
}

export const engineOptions = (home: string) => ({
  home,
  databaseUrl: variable('HEADCOUNT_DATABASE_URL'),
  stallMs: stallMs(),
  apiKey: variable('ANTHROPIC_API_KEY'),
  baseUrl: variable('ANTHROPIC_BASE_URL'),
  // Docker kills a container ten seconds after asking it to stop.
  graceMs: 8000,
});

export type Fingerprints = Record<string, string>;

/** Lets two processes compare their settings without showing each other a key. */
export const fingerprints = (): Fingerprints =>
  Object.fromEntries(ENGINE_VARIABLES.map((name) => [name, digestOf(variable(name) ?? '')]));

/** The variables whose values here differ from those of another process. */
export function variablesThatDiffer(theirs: Fingerprints): string[] {
  const ours = fingerprints();
  return ENGINE_VARIABLES.filter((name) => ours[name] !== theirs[name]);
}
