import type { Store } from '@/lib/workspace/store/store';
import type { Environment } from '@/lib/workspace/types';
import { archive, type Part } from './archive';
import { findSuspects, findSuspectsInHistory } from './suspects';
import type { Suspect } from './types';

export interface Strays {
  /** Conflict markers, likely secrets, dependency folders and excluded files that `to` adds to `from`. */
  suspects(from: string, to: string, environment: Environment): Promise<Suspect[]>;
  /** The same in each commit between them, for when history is delivered too. */
  suspectsInHistory(from: string, to: string, environment: Environment): Promise<Suspect[]>;
  /** A gzipped tar file. Null if it would pass `limit` bytes. */
  archive(parts: Part[], limit: number): Promise<Buffer | null>;
}

export const straysIn = (store: Store): Strays => ({
  suspects: (...args) => findSuspects(store, ...args),
  suspectsInHistory: (...args) => findSuspectsInHistory(store, ...args),
  archive: (...args) => archive(store, ...args),
});
