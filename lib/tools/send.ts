import { z } from 'zod';
import { badInput, refused } from '@/lib/core/problem';
import { OWNER } from '@/lib/core/words';
import type { CardDraft } from '@/lib/supervisor/cards/cards';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { delegationOf, isUnder, openAssignmentOf, superiorsOf } from '@/lib/supervisor/team/hierarchy';
import { send as sendMessage } from '@/lib/supervisor/team/messages';
import { defineTool } from '@/lib/supervisor/tool';
import { handle, words } from './fields';
import { WITH_COLLEAGUES } from './kits';

/** Directives between two agents, with no new work from the junior, before the owner is asked. */
const MOST_ROUNDS = 8;

/** While a pattern runs, only the pattern speaks to its members. That is what keeps them blind. */
function isInPattern(state: RunState, agent: Agent): boolean {
  const assignment = openAssignmentOf(state, agent);
  return assignment !== undefined && assignment.head !== agent.handle;
}

const loopCard = (sender: Agent, reader: Agent): CardDraft => ({
  title: `@${sender.handle} and @${reader.handle} have exchanged ${MOST_ROUNDS} directives with no new work. Let them go on?`,
  recommendation: 'Stop it, unless Traffic shows that they are getting somewhere.',
  detail: { kind: 'loop', handle: sender.handle },
});

export const send = defineTool({
  name: 'send',
  kits: WITH_COLLEAGUES,
  effect: 'talks',
  input: z.object({ to: handle, text: words, kind: z.enum(['directive', 'note']).default('directive') }),
  activity: ({ to }) => `Writing to @${to}`,
  run:
    ({ to, text, kind }, { permitted }) =>
    (state, sender) => {
      if (to === OWNER) {
        state.log(sender.handle, OWNER, 'note', text);
        return 'It is in the Traffic feed, where the owner can see it. For an answer, use ask.';
      }
      const reader = state.agent(to);
      if (reader === sender) throw badInput('That is you.');
      if (isInPattern(state, reader) || delegationOf(state, reader) !== delegationOf(state, sender))
        throw refused(`@${to} is working under a pattern that keeps its members apart. Wait for the result.`);

      const [manager] = superiorsOf(state, sender);
      const junior = reader === manager ? sender : isUnder(state, reader, sender) ? reader : null;
      if (kind === 'note' || !junior) {
        sendMessage(state, sender.handle, reader, 'note', text);
        const why =
          kind === 'note' ? '' : ' Directives go only to your manager and to those who work for you.';
        return `Left a note, which @${to} will read at its next step. It wakes nobody.${why}`;
      }
      if (state.run.wrappingUp && reader.status === 'idle')
        throw refused('The run is wrapping up, so nobody is given more to do.');
      if (junior.rounds >= MOST_ROUNDS && !permitted) return { card: loopCard(sender, reader) };
      state.agents.edit(junior, { rounds: permitted ? 0 : junior.rounds + 1 });
      sendMessage(state, sender.handle, reader, 'directive', text);
      return `Sent to @${to}.`;
    },
});
