import type { Check, FileChange, Referee } from '@/lib/workspace/types';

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
}

export type Delivered =
  /** `head` is what to build on next. `deploy` is null when the project has none. */
  | { fate: 'merged' | 'published'; head: string; deploy: 'pass' | 'fail' | 'denied' | null }
  /** The owner's words and comments on lines. `commit` is the slice, with any commits that the owner has added. */
  | { fate: 'sent-back'; text: string; commit: string }
  | { fate: 'denied'; reason: string | null };

/** What has become of the run's result, beyond its merge. */
export type Delivery = Record<string, never>;

export type DeliveryCard = {
  kind: 'merge';
  commit: string;
  branch: string;
  files: FileChange[];
  before: Check | null;
  after: Check | null;
  report: string;
};

export type DeliveryErrand = { do: 'offer' } | { do: 'merge'; cardId: string };
