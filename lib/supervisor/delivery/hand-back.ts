import { refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { OWNER } from '@/lib/core/words';
import { openCards, withdraw } from '@/lib/supervisor/cards/cards';
import { addChore } from '@/lib/supervisor/chores/errands';
import type { RunState } from '@/lib/supervisor/state/state';
import { send } from '@/lib/supervisor/team/messages';
import { listNames } from '@/lib/workspace/names';
import type { TeamFiles } from '@/lib/workspace/types';
import { noteCopy, sameOffer } from './fate';
import { isDelivering } from './hooks';
import { resultOffer } from './result';
import type { Copy, Offer } from './types';

const NOTE = 'It includes your own commits, which the team has not seen.';

/** What waits on a merge card, or else the run's result. */
export function presentOffer(state: RunState): Offer | null {
  return openCards(state, 'merge')[0]?.detail ?? resultOffer(state);
}

/** The offer's commit with what the owner has done in a copy, whose head is now `head`. */
export async function withOwnersCommits(files: TeamFiles, offer: Offer, copy: Copy, head: string) {
  // Taken as it is, so that an amended or rebased history stands.
  if (copy.commit === offer.commit) return head;
  const message = `The owner’s changes to: ${offer.title}`;
  if (!(await files.forkOf(offer.commit, head)))
    return files.transplant({ from: copy.commit, work: head, onto: offer.commit, message });
  const both = await files.trees.combine(offer.commit, head, message);
  if (typeof both === 'string') return both;
  throw refused(
    `Your copy conflicts with the work as it is now, in ${listNames(both.conflicts)}, and is untouched. ` +
      'Make a new one with `headcount checkout`, and move your commits there.',
  );
}

/** Replaces `offered` with `commit`, to be checked and put on a fresh card. */
export function offerAgain(state: RunState, offered: Offer, commit: string, handedBack: Copy): void {
  if (state.run.veto && !offered.assignmentId) throw refused(state.run.veto);
  if (isDelivering(state) || presentOffer(state)?.commit !== offered.commit)
    throw refused('The result is changing at this moment. Hand your copy back again once the run waits.');
  withdraw(state, openCards(state, 'merge').slice(0, 1));
  const offer = { ...offered, commit, after: null, recommendation: null, notes: [...offered.notes, NOTE] };
  addChore(state, { do: 'offer', offer, handedBack, ...sameOffer(offered) });
}

/** While there is no result, the commits go to the agent whose work was copied, and climb with its own. */
export function giveToAgent(state: RunState, handle: string, copy: Copy): void {
  const agent = state.agent(handle);
  if (state.run.endedAt)
    throw refused(`This run ended with no result to add to. Your copy is untouched: pull from it yourself.`);
  if (agent.move) throw refused(`@${handle}’s checkout is about to change. Hand your copy back again later.`);
  state.agents.edit(agent, { move: { how: 'merge', commit: copy.commit } });
  noteCopy(state, copy);
  send(state, OWNER, agent, 'directive', prompt('delivery/handed-back'));
}
