import { digestOf } from '@/lib/core/digest';
import { oneLine } from '@/lib/core/text';
import type { Message, Model } from '@/lib/model/types';
import { patternOf } from '@/lib/supervisor/assignments/protocol';
import { wantsGrant } from '@/lib/supervisor/money/grants';
import type { Move, Next } from '@/lib/supervisor/state/progress';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { straysOf } from '@/lib/supervisor/strays/record';
import { wake } from '@/lib/supervisor/team/status';
import type { Tool } from '@/lib/supervisor/tool';
import { type ToolCall, toolCallsIn } from './conversation';
import { holdIfRepeating } from './repeats';
import { type CallStep, hold, startCall } from './start-call';
import { endTurn } from './turn-end';

/** Work that cannot be done inside a commit. */
export type Step =
  | { do: 'move'; move: Move }
  | { do: 'brief' }
  | { do: 'grant' }
  | CallStep
  | { do: 'tool'; call: ToolCall }
  | { do: 'save'; patchSince: string | null };

type Tools = Extract<Next, { do: 'tools' }>;

export function pendingCall(conversation: Message[], { pending }: Tools): ToolCall {
  const reply = conversation.findLast((message) => message.role === 'assistant');
  const call = toolCallsIn(reply?.content ?? []).at(-pending.length);
  if (!call) throw new Error('The last reply lacks a pending tool call');
  return call;
}

/** What a role may not do is not among its tools, whatever name the model calls. */
export const toolFor = (tools: Tool[], { kit }: Agent, { name }: ToolCall) =>
  tools.find((tool) => tool.name === name && tool.kits.includes(kit));

function startTool(state: RunState, agent: Agent, next: Tools, tools: Tool[], call: ToolCall): Step {
  const tool = toolFor(tools, agent, call);
  const work =
    tool && tool.effect !== 'talks' ? digestOf([call.name, call.input]).slice(0, 12) : agent.lastWork;
  state.agents.edit(agent, {
    next: { ...next, parked: undefined },
    activity: oneLine(tool?.activity(call.input) ?? `Calling ${call.name}`, 120),
    unsaved: agent.unsaved || tool?.effect === 'writes',
    lastWork: work,
    rounds: work === agent.lastWork ? agent.rounds : 0,
  });
  return { do: 'tool', call };
}

/** Leaves the turn between two steps, for whichever process claims it next. */
export function handBack(state: RunState, agent: Agent): void {
  if (agent.next.do === 'tools') state.agents.edit(agent, { next: { ...agent.next, parked: true } });
  wake(state, agent, { activity: 'Waiting for Headcount to start again' });
}

/** Takes a turn as far as it can go inside a commit, and returns the step that follows. Null ends it. */
export function advance(
  state: RunState,
  agent: Agent,
  turn: { tools: Tool[]; model: Model },
  conversation: Message[],
): Step | null {
  while (agent.claimed) {
    const { next } = agent;
    if (agent.move && next.do !== 'tools') return { do: 'move', move: agent.move };
    switch (next.do) {
      case 'call': {
        if (!agent.briefingId) return { do: 'brief' };
        if (wantsGrant(state)) return { do: 'grant' };
        if (holdIfRepeating(state, agent, conversation)) break;
        const step = startCall(state, agent, next, turn.model, conversation);
        if (step) return step;
        break;
      }
      case 'tools':
        return startTool(state, agent, next, turn.tools, pendingCall(conversation, next));
      case 'hold':
        if (agent.unsaved) return { do: 'save', patchSince: null };
        hold(state, agent, next, turn.model);
        break;
      case 'end': {
        const assignment = state.assignmentOf(agent);
        const mayDiffer = agent.unsaved || agent.commit !== assignment.brief.base;
        const lacksPatch = mayDiffer && next.patch === undefined && patternOf(state, assignment).readsPatches;
        if (agent.unsaved || lacksPatch || straysOf(state, agent).isDue)
          return { do: 'save', patchSince: lacksPatch ? assignment.brief.base : null };
        endTurn(state, agent, next);
      }
    }
  }
  return null;
}
