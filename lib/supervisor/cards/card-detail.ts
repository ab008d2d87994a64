import type { PatternName } from '@/lib/core/words';
import type { Plan } from '@/lib/planner/types';
import type { DeliveryCard } from '@/lib/supervisor/delivery/types';

export interface Hold {
  handle: string;
  /** The agent's own account of what is done and what is left. */
  handover: string;
}

/** Something more that the owner can choose when approving a plan, by answering with its pattern's name. */
export interface Extra {
  pattern: PatternName;
  label: string;
  text: string;
  /** What it adds to the cap. */
  extraUsd: number;
  options?: unknown;
}

/** A decision that a pattern puts to the owner. */
export interface Gate {
  /** Markdown. */
  text: string;
  approveLabel: string;
  patch?: string;
  /** Shown side by side. An approval names one by its label. */
  choices?: { label: string; text: string; patch?: string }[];
}

/** What each kind of card shows, and so what an approval is bound to. */
export type CardDetail =
  | { kind: 'plan'; need: string; plan: Plan; extras: Extra[] }
  | { kind: 'hire'; assignmentId: string; handle: string; need: string; plan: Plan }
  | { kind: 'budget'; raisesCap: boolean; passesPeriodCap: boolean; holds: Hold[]; buys: string }
  | { kind: 'question'; question: string; options: string[] }
  | { kind: 'command'; command: string }
  | { kind: 'host'; host: string; url: string }
  | { kind: 'loop'; handle: string }
  /** Something outside the team is broken: the provider, the key, the project's set-up. A gap is only suspected. */
  | { kind: 'retry'; cause: string; isGap?: true; ignoredFiles?: string[] }
  /** A tool call that needs the owner's leave. */
  | { kind: 'leave'; text: string }
  | ({ kind: 'gate'; assignmentId: string; key: string } & Gate)
  | DeliveryCard;

export type CardKind = CardDetail['kind'];
export type CardStatus = 'open' | 'approved' | 'denied' | 'withdrawn';
