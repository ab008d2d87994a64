import { formatMoney, fromUsd, type Money, toUsd } from '@/lib/core/money';
import { badInput } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { abandon } from '@/lib/supervisor/assignments/abandon';
import { addChore, queueChore } from '@/lib/supervisor/chores/errands';
import { DELIVERY_ANSWERS } from '@/lib/supervisor/delivery/answers';
import { denyWork } from '@/lib/supervisor/delivery/judgement';
import { addMoney, exhaustedBy, heldForMoney } from '@/lib/supervisor/money/budget-card';
import { GO_ON, retryAll } from '@/lib/supervisor/money/holds';
import { stopRun } from '@/lib/supervisor/run/run-end';
import type { Agent, Card } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { acceptHire, declineHire } from '@/lib/supervisor/team/hiring';
import { deliver } from '@/lib/supervisor/team/inbox';
import { stopTurn } from '@/lib/supervisor/team/interrupt';
import { wake } from '@/lib/supervisor/team/status';
import { answerCall } from '@/lib/supervisor/turn/conversation';
import type { CardKind } from './card-detail';
import { type Answers, type AnswersTo, type CardOf, closeCard } from './cards';
import { answerQuestion } from './questions';

// What the owner's answer to each kind of card does. No agent's tool leads here.

const askerOf = (state: RunState, card: Card): Agent => state.agent(card.asker ?? state.run.head);
const because = (what: string, { answer }: Card): string => (answer ? `${what}: ${answer}` : `${what}.`);

/** Lets the tool call or the chore that waits on this card go ahead, once. */
function permit(state: RunState, card: Card): void {
  if (card.blocks) {
    const chore = state.chores.get(card.blocks);
    state.chores.edit(chore, { permitted: true });
    return queueChore(state, chore);
  }
  const agent = askerOf(state, card);
  if (agent.next.do === 'tools') state.agents.edit(agent, { next: { ...agent.next, permitted: true } });
  wake(state, agent);
}

function forbid(state: RunState, card: Card): void {
  if (card.blocks) return stopRun(state, because('The owner did not let the referee run', card));
  const agent = askerOf(state, card);
  answerCall(state, agent, { text: because('Not run. The owner denied it', card), isError: true });
  if (agent.next.do === 'tools') state.agents.edit(agent, { next: { ...agent.next, parked: true } });
  wake(state, agent);
}

function denyMoney(state: RunState, card: CardOf<'budget'>): void {
  const reason = because('The owner added no more money', card);
  const leases = exhaustedBy(state, heldForMoney(state));
  if (leases.includes(state.ledger.root) || card.detail.passesPeriodCap) return stopRun(state, reason);
  for (const assignment of state.assignments.all()) {
    const { head, status, reportsTo, leaseId } = assignment;
    if (status !== 'open' || reportsTo === null || !leases.some(({ id }) => id === leaseId)) continue;
    abandon(state, assignment, reason);
    deliver(state, state.agent(reportsTo), prompt('mail/given-up', { handle: head, reason }), 'now');
  }
}

function tellOfGate(state: RunState, { status, answer: text, detail }: CardOf<'gate'>): void {
  const event = { type: 'answered' as const, key: detail.key, approved: status === 'approved', text };
  state.agenda.push({ do: 'tell', assignmentId: detail.assignmentId, event });
}

const ANSWERS: AnswersTo<CardKind> = {
  plan: {
    approve(state, card) {
      const { root } = state.ledger;
      const extra = card.detail.extras.find(({ pattern }) => pattern === card.answer);
      const cap = (card.amount ?? 0) + fromUsd(extra?.extraUsd ?? 0);
      if (cap < root.spent)
        throw badInput(`Planning has spent ${formatMoney(root.spent)}, so the cap cannot be less.`);
      state.ledger.setCeiling(root, cap);
      state.editRun({ approvedAt: new Date(), plan: { ...state.run.plan, budgetUsd: toUsd(cap) } });
      if (extra) state.editRun({ opening: extra.pattern, options: extra.options ?? null });
      addChore(state, { do: 'begin' });
    },
    deny: (state, card) => stopRun(state, because('The owner denied the plan', card)),
  },
  hire: {
    approve(state, card) {
      const { handle, assignmentId } = card.detail;
      acceptHire(state, state.assignments.get(assignmentId), card.amount);
      const values = { handle, amount: formatMoney(card.amount ?? 0), remark: card.answer };
      deliver(state, askerOf(state, card), prompt('mail/hire-approved', values), 'never');
    },
    deny: (state, card) =>
      declineHire(state, state.assignments.get(card.detail.assignmentId), card.answer ?? undefined),
  },
  budget: {
    approve: (state, card) => addMoney(state, card.amount ?? 0, card.detail),
    deny: denyMoney,
  },
  question: {
    approve(state, card) {
      state.cards.edit(card, { answer: card.answer ?? card.recommendation });
      answerQuestion(state, askerOf(state, card), { answer: card.answer ?? '' });
    },
    deny: (state, card) => answerQuestion(state, askerOf(state, card), { reason: card.answer ?? undefined }),
  },
  command: { approve: permit, deny: forbid },
  host: {
    approve(state, card) {
      state.editTeam({ allowedHosts: [...new Set([...state.team.allowedHosts, card.detail.host])] });
      permit(state, card);
      // The others who wait for this host need not be answered one by one.
      for (const other of state.cards.all()) {
        if (other.status !== 'open' || other.detail.kind !== 'host' || other.detail.host !== card.detail.host)
          continue;
        closeCard(state, other, 'withdrawn');
        permit(state, other);
      }
    },
    deny: forbid,
  },
  loop: {
    approve: permit,
    deny(state, card) {
      const reason = because('The owner stopped it for going round without progress', card);
      const agent = askerOf(state, card);
      if (agent.next.do === 'tools') answerCall(state, agent, { text: reason, isError: true });
      stopTurn(state, agent, reason);
    },
  },
  retry: {
    approve(state, { detail, answer }) {
      if (detail.isGap && answer === GO_ON) state.editRun({ ignoresGaps: true });
      retryAll(state);
    },
    deny: (state, card) => stopRun(state, `${because('The owner gave up', card)}\n\n${card.detail.cause}`),
  },
  leave: { approve: permit, deny: forbid },
  gate: {
    approve(state, card) {
      const labels = card.detail.choices?.map(({ label }) => label);
      if (labels && !labels.includes(card.answer ?? ''))
        throw badInput(`Answer with one of: ${labels.join(', ')}.`);
      tellOfGate(state, card);
    },
    deny: tellOfGate,
  },
  ...DELIVERY_ANSWERS,
};

export type Answer =
  | { status: 'approved'; amount?: Money; text?: string }
  | { status: 'denied'; text?: string; isWrong?: boolean };

export function answerCard(state: RunState, card: Card, answer: Answer): void {
  closeCard(state, card, answer.status, answer.text?.trim() || undefined);
  if (answer.status === 'approved' && answer.amount !== undefined) {
    if (card.amount === null) throw badInput(`A ${card.detail.kind} card has no amount to change.`);
    state.cards.edit(card, { amount: answer.amount });
  }
  if (answer.status === 'denied' && answer.isWrong) {
    if (card.detail.kind !== 'merge')
      throw badInput(
        `Only a merge card's work can be wrong, and this is a ${card.detail.kind} card. Deny it plainly.`,
      );
    return denyWork(state, card.detail, card.answer, { isWrong: true });
  }
  // The table's key ties each pair of answers to its kind of card, which the compiler cannot follow.
  const answers = ANSWERS[card.detail.kind] as Answers<CardKind>;
  answers[answer.status === 'approved' ? 'approve' : 'deny'](state, card);
}
