import type { AgentStatus, Care, Outcome, PatternName, RunStatus, TrafficKind } from '@/lib/core/words';
import type { Model } from '@/lib/model/types';
import type { Plan } from '@/lib/planner/types';
import type { CardDetail, CardKind, CardStatus } from '@/lib/supervisor/card-detail';
import type { Delivery } from '@/lib/supervisor/delivery/types';
import type { Board } from '@/lib/supervisor/pattern';
import type { Check, SandboxStatus } from '@/lib/workspace/types';

// What the owner is shown. All of it is plain JSON: amounts are dollars and times are ISO strings.

export type Hires = 'ask' | 'auto';

export interface CardView {
  id: string;
  runId: string;
  kind: CardKind;
  status: CardStatus;
  /** The agent that asks, if one does. */
  asker: string | null;
  /** One sentence to decide on. */
  title: string;
  recommendation: string;
  /** What approving grants. The owner may change it. */
  amountUsd: number | null;
  detail: CardDetail;
  /** Why the last approval could not be carried out, such as a merge conflict. */
  problem: string | null;
  /** The owner's answer, or the reason for a denial. */
  answer: string | null;
  demo: boolean;
  createdAt: string;
}

export interface AgentView {
  handle: string;
  manager: string | null;
  role: string;
  model: string;
  status: AgentStatus;
  /** What it is doing or waiting for, in a few words. */
  activity: string;
  /** In this run; on the Team page, over its life. */
  spentUsd: number;
  /** Grows whenever its transcript does. */
  messageCount: number;
}

export interface TrafficLine {
  /** Counts up from 1 within a run, with no gaps. */
  seq: number;
  from: string;
  to: string;
  kind: TrafficKind;
  text: string;
  at: string;
}

export interface RunSummary {
  id: string;
  teamId: string;
  need: string;
  project: string | null;
  status: RunStatus;
  outcome: Outcome | null;
  pattern: PatternName;
  model: string;
  capUsd: number;
  spentUsd: number;
  /** Scripted, with no real model and no real money. */
  demo: boolean;
  createdAt: string;
  endedAt: string | null;
}

export interface RunView extends RunSummary {
  /** Grows with every change, so that a late view never replaces a newer one. */
  version: number;
  care: Care;
  notes: string;
  plan: Plan;
  hires: Hires;
  /** Calls in flight, wrap-up calls kept back and leases set aside. */
  reservedUsd: number;
  /** The part of `spentUsd` charged at its reservation because the true cost is unknown. */
  assumedUsd: number;
  wrappingUp: boolean;
  /** A trial's members and their Traffic are left out until the owner has judged it. */
  blind: boolean;
  /** What Headcount itself is doing, such as running the referee. */
  chores: string[];
  referee: { command: string; digest: string; before: Check | null; after: Check | null } | null;
  /** The top agent's last word, or why the run failed. */
  report: string | null;
  /** The result, when the run changed any file. */
  commit: string | null;
  mergedAs: string | null;
  delivery: Delivery | null;
  canOfferMerge: boolean;
  canGiveVerdict: boolean;
  agents: AgentView[];
  /** The lines after the `afterSeq` that was asked for. */
  traffic: TrafficLine[];
  /** Open cards first, the most urgent at the top. */
  cards: CardView[];
  boards: (Board & { head: string; pattern: PatternName })[];
}

export type TranscriptPart =
  | { type: 'text'; text: string }
  | { type: 'thinking'; text: string }
  | { type: 'tool-call'; id: string; name: string; input: unknown }
  | { type: 'tool-result'; id: string; text: string; isError: boolean };

export interface TranscriptEntry {
  seq: number;
  role: 'user' | 'assistant';
  parts: TranscriptPart[];
  at: string;
}

export interface TeamSummary {
  id: string;
  name: string;
  project: string | null;
  hires: Hires;
  memberCount: number;
  spentUsd: number;
  demo: boolean;
  /** Directives to any member go through this run. */
  lastRunId: string;
  createdAt: string;
}

export interface TeamView extends TeamSummary {
  members: (AgentView & { lastReport: string | null })[];
  runs: RunSummary[];
  allowedHosts: string[];
}

export type { ProjectView } from './projects/view';

export interface SettingsView {
  /** Where the key comes from. The key itself is never shown. */
  keySource: 'environment' | 'settings' | null;
  catalog: (Model & { hasOwnKey: boolean })[];
  careValues: Record<Care, number>;
  search: { url: string; priceUsd: number; hasKey: boolean } | null;
  sandbox: SandboxStatus;
  database: 'embedded' | 'server';
}
