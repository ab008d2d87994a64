import { prompt } from '@/lib/core/prompt';
import type { Grip } from '@/lib/supervisor/claims/grip';
import { charge } from '@/lib/supervisor/money/funding';
import { seekGrant } from '@/lib/supervisor/money/grants';
import type { Services } from '@/lib/supervisor/services';
import { noteFreed } from '@/lib/supervisor/strays/record';
import { pendingCall, type Step, toolFor } from './advance';
import { brief } from './briefing';
import { callModelFor } from './call';
import { answerCall } from './conversation';
import { moveCheckout, saveWork } from './files';
import { type Outcome, type Snapshot, Turn } from './turn';
import { useTool } from './use-tool';

/**
 * A turn, from wake to idle. Each step is slow work outside the database, and then one commit that
 * records what came of it and begins the next. A crash therefore loses at most the step in hand.
 */
export async function runTurn(services: Services, grip: Grip, snapshot: Snapshot): Promise<void> {
  const turn = await Turn.open(services, grip, snapshot);
  if (turn.team.travels && turn.agent.machine !== services.machine) await moveIn(turn, grip);
  let step = await turn.commit(reportInterruption(turn));
  while (step) {
    if (grip.isLeaving) return void (await turn.commit(takeBack));
    turn.signal.throwIfAborted();
    step = await take(turn, step);
  }
}

async function take(turn: Turn, step: Step): Promise<Step | null> {
  switch (step.do) {
    case 'move':
      return turn.commit(await moveCheckout(turn, step.move));
    case 'brief':
      return turn.commit(await brief(turn));
    case 'grant':
      return turn.commit(await seekGrant(turn.services.db, (look) => turn.read(look)));
    case 'call':
      return turn.commit(await callModelFor(turn, step));
    case 'tool':
      return useTool(turn, step.call);
    case 'save':
      return turn.commit(await saveWork(turn, step.patchSince));
  }
}

/** The stop came while the step's start was being committed. It has not begun, so it costs nothing. */
const takeBack: Outcome = (state, agent) => charge(state, agent, 'nothing');

/** The agent last worked on another machine, so any checkout that it has here is out of date. */
async function moveIn({ files, services: { machine } }: Turn, grip: Grip): Promise<void> {
  await files.removeCheckout(grip.id);
  await grip.change((state) => {
    const agent = state.agents.get(grip.id);
    state.agents.edit(agent, { machine });
    noteFreed(state, agent);
  });
}

/** A command that may have run before a crash is never run again unannounced. */
const reportInterruption =
  (turn: Turn): Outcome =>
  (state, agent) => {
    if (agent.next.do !== 'tools' || agent.next.parked) return;
    const tool = toolFor(turn.tools, agent, pendingCall(turn.messages, agent.next));
    if (tool?.effect === 'writes')
      answerCall(state, agent, { text: prompt('turn/interrupted'), isError: true });
  };
