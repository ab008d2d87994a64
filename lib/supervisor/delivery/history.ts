import { refused } from '@/lib/core/problem';
import type { ChoreContext } from '@/lib/supervisor/chores/context';
import { describeSuspects } from '@/lib/supervisor/strays/wording';
import { keyOf } from '@/lib/workspace/strays/suspects';
import type { MergeDetail } from './types';

/** The agents' own commits may hold a secret or the like that they later took out, and that no card has shown. */
export async function requireCleanHistory(
  { services, team, run, files }: ChoreContext,
  { keepCommits, from, commit, suspects = [] }: MergeDetail,
): Promise<void> {
  if (!keepCommits) return;
  const shown = new Set(suspects.map(keyOf));
  const all = await files.strays.suspectsInHistory(from, commit, await services.environmentFor(team, run));
  const hidden = all.filter((each) => !shown.has(keyOf(each)));
  if (hidden.length > 0)
    throw refused(
      `The agents’ commits hold what the card does not show: ${describeSuspects(hidden).join('; ')}. Take the work as one commit, which leaves that out.`,
    );
}
