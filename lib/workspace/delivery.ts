import { merge } from './merge';
import type { Store } from './store';
import type { MergeResult } from './types';

/** The ways in which work leaves a team's store for the owner. */
export interface Deliveries {
  /** Merging a commit that is already in succeeds. */
  merge(target: { path: string; branch: string }, commit: string, message: string): Promise<MergeResult>;
}

/** `dir` is the team's folder. */
export const deliveriesFrom = (store: Store, _dir: string): Deliveries => ({
  merge: (target, commit, message) => merge(store, target, commit, message),
});
