import path from 'node:path';
import { type Command, Option } from 'commander';
import { badInput } from '@/lib/core/problem';
import { savedLogin } from './login';

/** For the commands that answer a merge card with a commit. */
export const withCommitChoice = (command: Command): Command =>
  command
    .option('-m, --message <text>', "the commit's message, in place of the card's")
    .option('--keep-commits', "deliver the agents' own commits, in place of one of yours");

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

/** A folder as the server must be told it. A server elsewhere knows nothing of this shell's folder. */
export function pathOnServer(folder: string): string {
  const login = savedLogin();
  if (login && !path.isAbsolute(folder))
    throw badInput(`Commands go to ${login.url}, so give the repository's full path on that machine.`);
  return path.resolve(folder);
}

export const publicUrlOption = () =>
  new Option('--public-url <url>', 'the address that browsers open, when it is a proxy or a host name').env(
    'HEADCOUNT_PUBLIC_URL',
  );

export function wholeNumber(name: string, text: string, { least = 0, most = 2 ** 31 - 1 } = {}): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw badInput(`${name} must be a whole number from ${least} to ${most}.`);
}
