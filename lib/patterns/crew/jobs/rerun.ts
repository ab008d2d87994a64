import type { JobContext } from '@/lib/supervisor/pattern';
import type { Check, Referee } from '@/lib/workspace/types';

/**
 * Runs a member's command in a clean checkout. It runs on a child of `commit` with the same files, because
 * a check of the base itself may come from a cache, and blames a missing program on the owner's set-up.
 */
export async function rerun({ files, check }: JobContext, referee: Referee, commit: string): Promise<Check> {
  const twin = await files.trees.overlay(commit, commit, [], 'Rerun a command');
  return { ...(await check(referee, commit, twin)), commit };
}

export const asReferee = (command: string): Referee => ({ command, protect: [] });

export const addedLines = (patch: string): string[] =>
  patch
    .split('\n')
    .filter((line) => line.startsWith('+') && !line.startsWith('+++ '))
    .map((line) => line.slice(1).trim());

export const squeeze = (text: string): string => text.trim().replace(/\s+/g, ' ');
