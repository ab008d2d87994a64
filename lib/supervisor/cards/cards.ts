import { newId } from '@/lib/core/id';
import type { Money } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import type { Card } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { CardDetail, CardKind, CardStatus } from './card-detail';

export interface CardDraft {
  title: string;
  recommendation: string;
  detail: CardDetail;
  amount?: Money;
  asker?: string;
  blocks?: string;
}

export type CardOf<Kind extends CardKind> = Card & { detail: Extract<CardDetail, { kind: Kind }> };

export interface Answers<Kind extends CardKind> {
  approve(state: RunState, card: CardOf<Kind>): void;
  deny(state: RunState, card: CardOf<Kind>): void;
}

export type AnswersTo<Kinds extends CardKind> = { [Kind in Kinds]: Answers<Kind> };

/** What stops the most work comes first. Delivery stops none. */
const URGENCY: CardKind[] = [
  'retry',
  'budget',
  'command',
  'host',
  'leave',
  'loop',
  'question',
  'gate',
  'hire',
  'plan',
];
const rankOf = ({ detail }: Card): number =>
  URGENCY.includes(detail.kind) ? URGENCY.indexOf(detail.kind) : URGENCY.length;

export const byUrgency = (a: Card, b: Card): number =>
  Number(b.status === 'open') - Number(a.status === 'open') ||
  (a.status === 'open' ? rankOf(a) - rankOf(b) : 0) ||
  a.createdAt.getTime() - b.createdAt.getTime() ||
  a.position - b.position;

export function raiseCard(state: RunState, draft: CardDraft): void {
  const { amount = null, asker = null, blocks = null } = draft;
  const title = oneLine(draft.title, 300);
  const runId = state.run.id;
  state.cards.add({
    ...draft,
    id: newId('card'),
    runId,
    position: state.cards.size,
    status: 'open',
    title,
    amount,
    asker,
    blocks,
    problem: null,
    answer: null,
    createdAt: new Date(),
    answeredAt: null,
  });
  state.outbox.events.push({ type: 'card', runId, title });
}

export const openCards = <Kind extends CardKind>(state: RunState, kind?: Kind): CardOf<Kind>[] =>
  state.cards
    .all()
    .filter(
      (card): card is CardOf<Kind> =>
        card.status === 'open' && (kind === undefined || card.detail.kind === kind),
    );

export function closeCard(state: RunState, card: Card, status: CardStatus, answer?: string): void {
  // An answer covers one card, once.
  if (card.status !== 'open') throw refused(`Card ${card.id} is already ${card.status}.`);
  state.cards.edit(card, { status, answer: answer ?? null, problem: null, answeredAt: new Date() });
}

export function withdraw(state: RunState, cards: Card[]): void {
  for (const card of cards) closeCard(state, card, 'withdrawn');
}
