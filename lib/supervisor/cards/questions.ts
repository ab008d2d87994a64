import { refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { OWNER } from '@/lib/core/words';
import type { Question } from '@/lib/supervisor/state/progress';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { openAssignmentOf, superiorsOf } from '@/lib/supervisor/team/hierarchy';
import { deliver } from '@/lib/supervisor/team/inbox';
import { openCards, raiseCard, withdraw } from './cards';

/** Puts the question to the nearest manager above `from`, or else to the owner. Returns who has it. */
function put(state: RunState, asker: Agent, question: Omit<Question, 'askedOf'>, from: Agent): string {
  const { text, options, recommendation } = question;
  const manager = superiorsOf(state, from).find(
    (each) => each.kit === 'manager' && openAssignmentOf(state, each),
  );
  state.agents.edit(asker, { question: { ...question, askedOf: manager?.handle ?? null } });
  state.log(asker.handle, manager?.handle ?? OWNER, manager ? 'directive' : 'note', `Question: ${text}`);
  if (manager) {
    deliver(state, manager, prompt('mail/question', { ...question, handle: asker.handle }), 'soon');
    return `@${manager.handle}`;
  }
  const detail = { kind: 'question' as const, question: text, options };
  raiseCard(state, { title: `@${asker.handle} asks: ${text}`, recommendation, detail, asker: asker.handle });
  return 'the owner';
}

export function ask(state: RunState, asker: Agent, question: Omit<Question, 'askedOf'>): string {
  if (state.run.wrappingUp) throw refused('The run is wrapping up. Put the question in your report instead.');
  if (asker.question)
    throw refused('You have a question open already. End your turn to wait for its answer.');
  return put(state, asker, question, asker);
}

/** A question that a manager has read and left unanswered goes up, so that nobody waits for ever. */
export function passUpQuestions(state: RunState, manager: Agent): void {
  for (const asker of state.busy()) {
    if (asker.question?.askedOf === manager.handle) put(state, asker, asker.question, manager);
  }
}

export function dropQuestion(state: RunState, asker: Agent): void {
  if (!asker.question) return;
  state.agents.edit(asker, { question: null });
  withdraw(
    state,
    openCards(state, 'question').filter((card) => card.asker === asker.handle),
  );
}

export function answerQuestion(
  state: RunState,
  asker: Agent,
  reply: { answer: string } | { reason?: string },
): void {
  const text = prompt('mail/answer', { question: asker.question?.text, ...reply });
  state.agents.edit(asker, { question: null });
  state.log(OWNER, asker.handle, 'directive', text);
  deliver(state, asker, text, 'now');
}
