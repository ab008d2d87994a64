import type { z } from 'zod';
import type { ImportReport } from '@/lib/payoff/import';
import type { PayoffReport } from '@/lib/payoff/report';
import type { ReplayReport } from '@/lib/planner/replay';
import type { Plan } from '@/lib/planner/types';
import type { Diff } from '@/lib/workspace/types';
import type { inputs } from './inputs';
import type {
  CardView,
  ProjectView,
  RunSummary,
  RunView,
  SettingsView,
  TeamSummary,
  TeamView,
  TranscriptEntry,
} from './views';

export interface Results {
  settings: SettingsView;
  setKey: SettingsView;
  saveModel: SettingsView;
  removeModel: SettingsView;
  setCareValues: SettingsView;

  projects: ProjectView[];
  saveProject: ProjectView;
  removeProject: ProjectView[];

  /** Free: the computed plan, and the most that planning may spend once the need is submitted. */
  estimate: { plan: Plan; allowanceUsd: number };
  /** Plans as `submit` would, within the same allowance, and starts nothing. */
  plan: Plan;
  /** Plans and raises the plan card. */
  submit: RunView;
  startDemo: RunView;

  /** Newest first; `before` is the id of the last run already shown. */
  runs: RunSummary[];
  run: RunView;
  transcript: TranscriptEntry[];
  /** An agent's work so far or, with no handle, the run's result. */
  diff: Diff;
  closingReport: { markdown: string };

  /** The open cards of every run, most urgent first. */
  cards: CardView[];
  approve: RunView;
  deny: RunView;
  /** Replaces a plan card with one for these pins. */
  replan: RunView;

  /** After a run has ended, a directive opens a new run with a plan card, and that is returned. */
  send: RunView;
  stop: RunView;
  wrapUp: RunView;
  resume: RunView;
  verdict: RunView;
  /** Raises a merge card for the saved work of a run that ended without merging it. */
  offerMerge: RunView;

  teams: TeamSummary[];
  team: TeamView;
  setHires: TeamView;

  payoff: PayoffReport;
  importPayoff: ImportReport;
  exportPayoff: { csv: string };
  replayPayoff: ReplayReport;
}

export type CommandName = keyof typeof inputs;
export type Input<Name extends CommandName> = z.input<(typeof inputs)[Name]>;
export type Parsed<Name extends CommandName> = z.output<(typeof inputs)[Name]>;

/** Everything an owner can ask or do. Each checks its input and throws a `Problem` when it cannot go on. */
export type Owner = { [Name in CommandName]: (input: Input<Name>) => Promise<Results[Name]> };
