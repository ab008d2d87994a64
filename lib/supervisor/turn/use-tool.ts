import { badInput, isProblem } from '@/lib/core/problem';
import { clip } from '@/lib/core/text';
import { LEAST_OUTPUT, tokenBound, WRAP_UP_RESULTS } from '@/lib/ledger/call-size';
import { worstCase } from '@/lib/model/pricing';
import { raiseCard } from '@/lib/supervisor/cards/cards';
import { holdForRepair } from '@/lib/supervisor/money/holds';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { pause } from '@/lib/supervisor/team/status';
import { type Step, toolFor } from './advance';
import { answerCall, type ToolCall, type ToolResult } from './conversation';
import { saveWork } from './files';
import { guidesFor } from './guides';
import { NoCheckout, type Turn } from './turn';

export async function useTool(turn: Turn, call: ToolCall): Promise<Step | null> {
  try {
    const tool = toolFor(turn.tools, turn.agent, call);
    if (!tool) throw badInput(`You have no tool called ${call.name}.`);
    const [outcome, guide] = await Promise.all([tool.run(call.input, turn), guidesFor(turn, call.input)]);
    turn.signal.throwIfAborted();
    // The next step may be another machine's.
    const saved = turn.team.travels && tool.effect === 'writes' ? await saveWork(turn, null) : null;
    return await turn.commit((state, agent) => {
      saved?.(state, agent);
      guide(state, agent);
      const answer = typeof outcome === 'function' ? outcome(state, agent) : outcome;
      if (typeof answer === 'string') return respond(state, agent, turn, { text: answer });
      park(state, agent);
      pause(state, agent, { on: 'card' }, 'Waiting for the owner’s leave');
      raiseCard(state, { ...answer.card, asker: agent.handle });
    });
  } catch (error) {
    turn.signal.throwIfAborted();
    if (error instanceof NoCheckout) {
      return turn.commit((state, agent) => {
        park(state, agent);
        holdForRepair(state, agent, error.message);
      });
    }
    if (!isProblem(error)) throw error;
    return turn.commit((state, agent) => respond(state, agent, turn, { text: error.message, isError: true }));
  }
}

/** Marks the call as one that has not run, so that it is made when the agent wakes. */
function park(state: RunState, agent: Agent): void {
  if (agent.next.do === 'tools')
    state.agents.edit(agent, { next: { ...agent.next, parked: true, permitted: undefined } });
}

/** A long result is cut when it would leave too little money for the wrap-up call. */
function respond(state: RunState, agent: Agent, { model }: Turn, result: ToolResult): void {
  const wrapUp = worstCase(
    model,
    agent.contextTokens + tokenBound(result.text) + WRAP_UP_RESULTS / 2,
    LEAST_OUTPUT,
  );
  const fits = wrapUp <= state.ledger.room(state.leaseOf(agent));
  answerCall(state, agent, fits ? result : { ...result, text: clip(result.text, WRAP_UP_RESULTS / 2) });
}
