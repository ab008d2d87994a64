import type { CardStrays } from '@/lib/supervisor/strays/types';
import type { Check, Referee } from '@/lib/verify/types';
import type { FileChange } from '@/lib/workspace/types';

/** A commit that a pattern offers before it is done. */
export interface Slice {
  commit: string;
  /** What the slice was built on. */
  base: string;
  title: string;
  before: Check | null;
  after: Check | null;
  /** The referee that gave those two, and the commit that holds its files, to rerun if the target has moved. */
  proof: { referee: Referee; base: string } | null;
  /** Markdown: the evidence and the verdict. */
  report: string;
  recommendation: string;
  /** What the deploy card is to add to its recommendation. */
  caveat?: string;
}

export type Delivered =
  /** `head` is what to build on next. `deploy` is null when the project has none. */
  | { fate: 'merged' | 'published'; head: string; deploy: 'pass' | 'fail' | 'denied' | null }
  /** The owner's words and comments on lines. `commit` is the slice, with any commits that the owner has added. */
  | { fate: 'sent-back'; text: string; commit: string }
  | { fate: 'denied'; reason: string | null; isWrong?: boolean };

/** Cards and errands name the assignment that offered a slice. Without one, they are about the run's result. */
export interface Offered {
  assignmentId?: string;
}

/** A slice, or the run's result, which has no recommendation of its own. */
export interface Offer extends Omit<Slice, 'recommendation'>, Offered, CommitChoice {
  recommendation: string | null;
  /** What has happened to the work since the team finished it, each a sentence. */
  notes: string[];
  /** It was a slice, and is offered again after its pattern has ended. The run's result stays as it is. */
  wasSlice?: true;
}

/** What the owner can change about the commit that they get. */
export interface CommitChoice {
  message?: string;
  keepCommits?: boolean;
}

export interface DeployCommands {
  command: string;
  check: string;
}

export interface DeployTerms extends DeployCommands {
  /** The files that the work changed, and that the commands will run. */
  changedScripts?: string[];
}

export type DeployStep = keyof DeployCommands;

/** How far a deploy got. It is verified live only once the check has passed. */
export interface DeployAttempt {
  step: DeployStep;
  ending: 'running' | 'passed' | 'failed' | 'interrupted';
  output: string;
}

export interface Copy {
  path: string;
  /** Whose work it is. Null for the result's. */
  handle: string | null;
  /** The last of its commits that the team has. */
  commit: string;
}

/** What has become of the run's result, beyond its merge. */
export interface Delivery {
  published?: { commit: string; branch: string; pullRequest: string | null };
  deploy?: { commit: string; last: DeployAttempt | null };
  /** Those made for the owner, newest last. */
  copies?: Copy[];
}

export interface MergeDetail extends Offer, CardStrays {
  kind: 'merge';
  branch: string;
  /** `files` are the changes from this commit to `commit`, which is all that the branch would gain. */
  from: string;
  files: FileChange[];
  /** The files in which it conflicted with the branch when the card was raised. */
  conflicts: string[];
  /** The model that tries next if the work is denied as wrong. With none, a denial ends the job. */
  nextModel?: string;
}

export interface Deployment extends Offered, Pick<Slice, 'caveat'> {
  commit: string;
  branch: string;
  /** What a slice's pattern is to build on next. */
  head: string;
  last: DeployAttempt | null;
  /** A later commit that has been deployed already. */
  rollsBack?: string;
}

export interface DeployDetail extends Deployment, DeployTerms {
  kind: 'deploy';
}

export type DeliveryCard = MergeDetail | DeployDetail;

export type DeliveryErrand = Offered &
  /** With no offer, the run's result is offered as it stands. */
  (
    | { do: 'offer'; offer?: Offer; handedBack?: Copy }
    | { do: 'merge'; cardId: string }
    | { do: 'publish'; cardId: string; branch: string; pullRequest: boolean }
    | { do: 'send-back'; cardId: string }
    /** `begun` is committed before each step starts, so a chore that finds it set was cut short. */
    | { do: 'deploy'; cardId: string; from: DeployStep; begun?: DeployStep }
  );
