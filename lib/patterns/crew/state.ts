import type { Routing } from '@/lib/planner/crew-routing';
import type { Delivered } from '@/lib/supervisor/delivery/types';
import type { Build, Review, ReviewFinding, SliceSpec } from './forms';
import type { GatingTests } from './jobs/gating-tests';
import type { OutputOf } from './jobs/jobs';
import type { Mutant } from './jobs/mutations';
import type { Proof } from './jobs/proof';
import type { Checked } from './jobs/receipts';

export type Role = 'scout' | 'lead' | 'builder' | 'tester' | 'reviewer';
export type Phase = 'scout' | 'spec' | 'go' | 'build' | 'proof' | 'review' | 'deliver';
export type CheckedFinding = Checked<ReviewFinding>;

/** One review, of one commit and no other. */
export interface Round {
  commit: string;
  /** As the Reviewer gave it. `verdictOf` says what counts. */
  said: Review['verdict'];
  findings: CheckedFinding[];
  rulings: Review['rulings'];
}

/** The work on one slice. */
export interface Work {
  slice: SliceSpec;
  base: string;
  /** Set when the Scout found one reversible file: a Builder and a disk check are then the whole crew. */
  onlyFile: string | null;
  /** What the owner said with their GO. */
  remark: string;
  /** Null while the Builder is at work. Its `calls` are null if it never listed them. */
  build: (Omit<Build, 'calls'> & { commit: string; calls: Build['calls'] | null }) | null;
  /** How often in a row Headcount has found the Builder's work red. */
  setbacks: number;
  author: 'tester' | 'lead';
  testsAre: 'unneeded' | 'being written' | 'abandoned' | 'ready';
  tests: GatingTests | null;
  /** Every path that has been a gating test, so that one which its author deletes stays deleted. */
  gated: string[];
  /** How the blind tests fared when they first met the code. */
  firstContact: 'pass' | 'fail' | null;
  proof: Proof | null;
  /** The present round's review, while Headcount runs its mutations and the Reviewer weighs the survivors. */
  draft: Review | null;
  wasAskedAgain?: boolean;
  mutants: Mutant[];
  rounds: Round[];
  fate: Exclude<Delivered, { fate: 'sent-back' }> | null;
}

export interface Crew {
  phase: Phase;
  /** Why the crew has ended. */
  ended: { text: string; well: boolean } | null;
  routing: Routing | null;
  /** The model of each conversation that can be resumed. */
  seats: Partial<Record<Role, string>>;
  /** Whose turn is awaited, and who has been asked once to mend a report. */
  awaited: Role[];
  reminded: Role[];
  /** The Scout's words, and its audit if one could be read from them. */
  scouted: string;
  audit: OutputOf<'audit'> | null;
  /** Slices not yet begun. */
  ahead: SliceSpec[];
  work: Work | null;
  closed: Work[];
}

export const NEW_CREW: Crew = {
  phase: 'scout',
  ended: null,
  routing: null,
  seats: {},
  awaited: [],
  reminded: [],
  scouted: '',
  audit: null,
  ahead: [],
  work: null,
  closed: [],
};

export const newWork = (slice: SliceSpec, base: string, onlyFile: string | null = null): Work => ({
  slice,
  base,
  onlyFile,
  remark: '',
  build: null,
  setbacks: 0,
  author: slice.testsBy === 'lead' ? 'lead' : 'tester',
  testsAre: 'unneeded',
  tests: null,
  gated: [],
  firstContact: null,
  proof: null,
  draft: null,
  mutants: [],
  rounds: [],
  fate: null,
});

/** For what an earlier phase must have set. */
export function known<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error('The crew has skipped a step');
  return value;
}
