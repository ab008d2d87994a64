import { HEADCOUNT, OWNER } from '@/lib/core/words';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { LeftOut } from '@/lib/workspace/strays/types';
import type { MembersLeftOut, SeatStrays } from './types';
import { describeLeftOut, hasFiles, listShown } from './wording';

export const straysOf = (state: RunState, agent: Agent): SeatStrays =>
  state.seatOf(agent).strays ?? { leftOut: [], told: [] };

export const editStrays = (state: RunState, agent: Agent, patch: Partial<SeatStrays>): void =>
  state.seats.edit(state.seatOf(agent), { strays: { ...straysOf(state, agent), ...patch } });

/** Replaces what was known of that checkout. The files of earlier ones stay. */
export function noteLeftOut(state: RunState, agent: Agent, now: LeftOut): void {
  const earlier = straysOf(state, agent).leftOut.filter((each) => each.room !== now.room && hasFiles(each));
  editStrays(state, agent, { leftOut: hasFiles(now) || now.caches.length > 0 ? [...earlier, now] : earlier });
}

/** Tells the owner, unless it would be the same words again. */
export function announce(state: RunState, agent: Agent, leftOut: LeftOut): void {
  const fates = describeLeftOut(leftOut);
  const how = leftOut.commit ? [`Use \`headcount download ${state.run.id} ${agent.handle}\``] : [];
  const text = [`@${agent.handle} made files that are not in its commit`, ...fates, ...how]
    .map((each) => `${each}.`)
    .join(' ');
  if (fates.length === 0 || text === straysOf(state, agent).announced) return;
  editStrays(state, agent, { announced: text });
  state.log(HEADCOUNT, OWNER, 'note', text);
}

/** Says what went with a checkout that has been removed or replaced. */
export function noteFreed(
  state: RunState,
  agent: Agent,
  leftOut = straysOf(state, agent).leftOut.at(-1),
): void {
  if (!leftOut) return;
  announce(state, agent, leftOut);
  const lost = [...leftOut.unkept, ...leftOut.caches];
  noteLeftOut(state, agent, { ...leftOut, caches: [] });
  if (lost.length > 0)
    state.log(
      HEADCOUNT,
      OWNER,
      'note',
      `Freed the checkout of @${agent.handle}, and with it ${listShown(lost)}.`,
    );
}

export const leftOutIn = (state: RunState): MembersLeftOut[] =>
  state.seats
    .all()
    .flatMap(({ agentId, strays }) =>
      (strays?.leftOut ?? []).map((each) => ({ ...each, handle: state.agents.get(agentId).handle })),
    );
