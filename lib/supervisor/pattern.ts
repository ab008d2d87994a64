import type { Money } from '@/lib/core/money';
import type { Ending, PatternName, Shape } from '@/lib/core/words';
import type { Check } from '@/lib/workspace/types';

/** What a pattern knows of its assignment. It never changes. */
export interface Brief {
  /** The need, or the prompt that a manager wrote, as typed. */
  task: string;
  notes: string;
  /** The handle of the member who answers for the result. */
  head: string;
  shape: Shape;
  ladder: Shape[];
  /** The commit that members start from. */
  base: string;
  referee: { command: string; digest: string; before: Check; hidden: boolean } | null;
  /** What a pinned judge is to decide by, for a market that has no command to run. */
  judge: { criteria: string; digest: string } | null;
}

/** The sets of tools a member can be given. What a role may not do is not in its set. */
export type Kit =
  /** Edits its own checkout, and can message and ask its manager. */
  | 'worker'
  /** A worker who can also hire, steer and bring in work. */
  | 'manager'
  /** Edits its own checkout, and has no way to reach another member. */
  | 'blind'
  /** No tools: it only reads what it is told and answers. */
  | 'none';

export interface Reported {
  type: 'reported';
  handle: string;
  ending: Ending;
  report: string;
  /** Holds its work. */
  commit: string;
  /** Its changes since the base, cut when long. Empty unless the pattern `readsPatches`. */
  patch: string;
  /** All that it has spent in this run. */
  spent: Money;
}

export type PatternEvent =
  /** A member's turn ended and it has nothing outstanding. */
  Reported | { type: 'checked'; handle: string; check: Check };

/** What a pattern hands back to whoever gave it the assignment. */
export interface Result {
  ending: Ending;
  report: string;
  commit: string;
  /** The referee's word on `commit`. Left out, Headcount runs the referee before anyone is told. */
  check?: Check;
  /** Why this work may not be merged, such as a review that it did not pass. */
  veto?: string;
  /** What the payoff row is about, when that is not the whole assignment: a ladder's last rung. */
  attempt?: { shape: Shape; cost: Money; failedRungs: Shape[] };
}

export type Effect =
  /** Adds a member and starts its turn. Its system prompt is `prompts/roles/<role>.md`. */
  | { type: 'hire'; handle: string; role: string; kit: Kit; text: string; model?: string; at?: string }
  /** Starts a member's next turn; with `at`, in a checkout moved to that commit. */
  | { type: 'direct'; handle: string; from: string; text: string; at?: string }
  /** Starts a member again on another model, with a new conversation and a checkout at the base. */
  | { type: 'restart'; handle: string; model: string; text: string }
  /** Ends a member's turn after the call in flight, which is paid for anyway. It reports as stopped. */
  | { type: 'stop'; handle: string; reason: string }
  | { type: 'check'; handle: string; commit: string }
  /** A Traffic line that wakes nobody and enters no conversation. */
  | { type: 'note'; text: string }
  /** A payoff row for one member's own refereed attempt. The whole assignment's row is automatic. */
  | { type: 'record'; shape: Shape; success: boolean; cost: Money; failedRungs: Shape[] }
  /** Ends the assignment and stops whoever is still at work. */
  | ({ type: 'finish' } & Result);

export interface Step<State> {
  state: State;
  effects: Effect[];
}

/** A pattern's state as the run screen shows it: ballots, bids, advice, whose turn. */
export interface Board {
  phase: string;
  entries: { handle: string; label: string; text: string; mark: 'pending' | 'done' | 'chosen' | 'out' }[];
  tally?: { option: string; votes: number }[];
}

/** A protocol as a pure reducer. Its state is stored as JSON between events. */
export interface Pattern<State = unknown> {
  /** The pattern that runs when the head is given more to do after this one has finished. */
  followUp: PatternName;
  readsPatches?: boolean;
  start(brief: Brief): Step<State>;
  react(state: State, event: PatternEvent, brief: Brief): Step<State>;
  board(state: State, brief: Brief): Board | null;
}
