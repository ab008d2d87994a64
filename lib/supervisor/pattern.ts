import type { Money } from '@/lib/core/money';
import type { Ending, Outcome, PatternName, Shape } from '@/lib/core/words';
import type { Db } from '@/lib/db/db';
import type { Finding } from '@/lib/memory/finding';
import type { Plan } from '@/lib/planner/types';
import type { Check, Referee } from '@/lib/verify/types';
import type { Verdict } from '@/lib/verify/verdict';
import type { Verifier } from '@/lib/verify/verifier';
import type { SandboxStatus, TeamFiles } from '@/lib/workspace/types';
import type { Extra, Gate } from './cards/card-detail';
import type { Delivered, Slice } from './delivery/types';
import type { Provider } from './services';

/** What a pattern knows of its assignment. It never changes. */
export interface Brief {
  /** The need, or the prompt that a manager wrote, as typed. */
  task: string;
  notes: string;
  /** The handle of the member who answers for the result. */
  head: string;
  shape: Shape;
  ladder: Shape[];
  labels?: Plan['labels'];
  /** The commit that members start from. */
  base: string;
  referee: { command: string; digest: string; before: Check; hidden: boolean } | null;
  /** Words alone can meet the task. */
  isQuestion?: boolean;
  /** What a pinned judge is to decide by, for a market that has no command to run. */
  judge: { criteria: string; digest: string } | null;
  /** For the pattern alone to read. */
  options: unknown;
}

/** The sets of tools a member can be given. What a role may not do is not in its set. */
export type Kit =
  /** Edits its own checkout, and can message and ask its manager. */
  | 'worker'
  /** A worker who can also hire, steer and bring in work. */
  | 'manager'
  /** Edits its own checkout, and has no way to reach another member. */
  | 'blind'
  /** Reads and runs commands in a checkout that it cannot write to. */
  | 'reader'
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

export interface Checked {
  type: 'checked';
  handle: string;
  check: Check;
  verdict: Verdict;
  /** The verdict is a fail, and the member has a repair left. */
  canRepair: boolean;
}

export type PatternEvent =
  /** A member's turn ended and it has nothing outstanding. */
  | Reported
  | Checked
  /** The owner has found the finished work's changes to the checks wrong. Only a pattern with a `nextModel` hears this. */
  | { type: 'rejected'; reason: string | null }
  | { type: 'done'; job: string; input: unknown; output: unknown }
  /** The owner's answer to a gate. `text` is the choice, a remark or the reason. */
  | { type: 'answered'; key: string; approved: boolean; text: string | null }
  | ({ type: 'delivered' } & Delivered)
  /** A delegated assignment has closed. Its payoff rows are written already. */
  | ({ type: 'returned'; handle: string; outcome: Outcome | null; cost: Money } & Omit<Result, 'outcome'>);

/** A whole assignment within this one, with a shape, a base and a referee of its own. */
export interface Delegation {
  handle: string;
  task: string;
  notes: string;
  ladder: [Shape, ...Shape[]];
  /** What the referee compares with, and what its members start from. */
  base: string;
  start: string;
  referee: Referee | null;
}

/** What a pattern hands back to whoever gave it the assignment. */
export interface Result {
  ending: Ending;
  report: string;
  commit: string;
  /** The referee's word on `commit`. Left out, Headcount runs the referee before anyone is told. */
  check?: Check;
  /** Why this work may not be merged, such as a review that it did not pass. */
  veto?: string;
  /** For the merge card of `commit`, from a pattern that has checked the work in its own way. */
  recommendation?: string;
  /** For a pattern that has had checks of its own run. `pass` and `fail` make a payoff row, and null says that there is nothing to judge. */
  outcome?: Outcome | null;
  /** The `outcome` is the owner's word, and no referee's. */
  anchor?: 'owner';
  /** Whether a pinned judge accepted any work. That makes a row, which says so, and verifies nothing. */
  judged?: boolean;
  /** The pattern has offered its work itself, so no merge card follows. */
  delivered?: true;
  /** What the payoff row is about, when that is not the whole assignment: a ladder's last rung. Null is no row. */
  attempt?: Measured | null;
}

export interface Measured {
  shape: Shape;
  cost: Money;
  failedRungs: Shape[];
}

export type Effect =
  /** Adds a member and starts its turn. Its system prompt is `prompts/roles/<role>.md`. */
  | { type: 'hire'; handle: string; role: string; kit: Kit; text: string; model?: string; at?: string }
  /** Starts a member's next turn; with `at`, in a checkout moved to that commit. */
  | { type: 'direct'; handle: string; from: string; text: string; at?: string }
  /** Starts a member again on another model, with a new conversation and a checkout at the base. */
  | { type: 'restart'; handle: string; model: string; text: string; at?: string }
  /** Ends a member's turn after the call in flight, which is paid for anyway. It reports as stopped. */
  | { type: 'stop'; handle: string; reason: string }
  | { type: 'check'; handle: string; commit: string }
  /** Sends a failed check back to the member whose work it is, who then reports again. */
  | { type: 'repair'; handle: string; check: Check; report?: string }
  /** A Traffic line that wakes nobody and enters no conversation. */
  | { type: 'note'; text: string }
  /** A payoff row for one member's own refereed attempt. The whole assignment's row is automatic. */
  | ({ type: 'record'; success: boolean; anchor?: 'owner' } & Measured)
  /** Runs one of the pattern's `jobs`. Its output comes back as `done`. */
  | { type: 'job'; job: string; input: unknown }
  /** Raises a card for the owner, whose answer comes back as `answered`. */
  | ({ type: 'ask'; key: string; title: string; recommendation: string } & Gate)
  /** Offers a commit for merge and deploy before the pattern is done. Its fate comes back as `delivered`. */
  | ({ type: 'deliver' } & Slice)
  /** Its result comes back as `returned`. The head must have been hired. */
  | ({ type: 'delegate' } & Delegation)
  /** Writes to the project's memory. Lines are cited as they are at `commit`. */
  | { type: 'remember'; findings: Finding[]; commit: string }
  /** Gives the need over to the run's planned shape, on this base and with this referee or else the run's own. */
  | { type: 'hand-over'; base?: string; referee?: Referee }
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
  /** Gates that the work passes in order. */
  stages?: { name: string; handles: string[]; text: string; mark: 'pending' | 'active' | 'done' | 'out' }[];
}

/** What a pattern's slow work may use. */
export interface JobContext {
  db: Db;
  files: TeamFiles;
  provider: Provider;
  /** Without one, the owner's leave for a job's first `check` covers all of its others. */
  sandbox: SandboxStatus;
  brief: Brief;
  runId: string;
  /** The owner's, which a job may read and never write. */
  repository: string | null;
  /** The tip of the owner's branch as it is now. */
  tip(): Promise<string>;
  /** The assignment's own, with the files that it protects. */
  referee: Referee | null;
  /** Where members' commands start, from the top of the repository. */
  folder: string;
  /** The baseline of a member's command, which is `broken` if that command cannot run. */
  baseline: Verifier['baseline'];
  /** Runs a referee at `base` and on `commit`, for `verdictOf`. An environment at fault holds the run. */
  check(
    referee: Referee,
    base: string,
    commit: string,
    before?: Check,
  ): Promise<{ before: Check; after: Check }>;
  /** Runs a member's command once, on the commit as it is. */
  run: Verifier['run'];
  /** All that a member has been told or has read, as text. */
  seenBy(handle: string): Promise<string>;
}

/** It must be safe to run twice. A `Problem` holds the run with its message. */
export type Job = (input: never, context: JobContext) => Promise<unknown>;

/** A protocol as a pure reducer. Its state is stored as JSON between events. */
export interface Pattern<State = unknown> {
  /** The pattern that runs when the head is given more to do after this one has finished. */
  followUp: PatternName;
  readsPatches?: boolean;
  /** Why the head's work may not be merged until the pattern has finished. */
  vetoUntilFinished?: string;
  /** Its members, and those it delegates to, are told nothing from the project's memory. */
  forgetful?: boolean;
  jobs?: Record<string, Job>;
  /** What the plan card offers, for a pattern that can open a run in place of the planned one. */
  offer?(situation: {
    plan: Plan;
    hasRepository: boolean;
    referee: 'none' | 'passes' | 'fails';
  }): Omit<Extra, 'pattern'> | null;
  /** The model that stands ready, should the one at work be unable to go on. */
  nextModel?(state: State, brief: Brief): string | undefined;
  /** The best piece of work that a member has finished, to be the result should the pattern be cut short. */
  finishedWork?(state: State, brief: Brief): Pick<Result, 'report' | 'commit'> | undefined;
  start(brief: Brief): Step<State>;
  react(state: State, event: PatternEvent, brief: Brief): Step<State>;
  board(state: State, brief: Brief): Board | null;
}
