import type { Grip } from '@/lib/supervisor/claims/grip';
import type { Services } from '@/lib/supervisor/services';
import type { Errand } from '@/lib/supervisor/state/progress';
import type { Chore, Run, Team } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { TeamFiles } from '@/lib/workspace/types';

export interface ChoreContext {
  services: Services;
  grip: Grip;
  /** These three are as they were when the chore began. */
  team: Team;
  run: Run;
  chore: Chore;
  files: TeamFiles;
  read<T>(look: (state: RunState) => T): Promise<T>;
}

/**
 * Does the slow part, which must be safe to do twice, and returns the change that records it. A
 * `Problem` holds the run with its message until the owner has mended the cause.
 */
export type ChoreWork<Kind extends Errand['do']> = (
  context: ChoreContext,
  errand: Extract<Errand, { do: Kind }>,
) => Promise<(state: RunState) => void>;

/** The chore must run a command with no sandbox, and the owner has not yet let it. */
export class NeedsLeave extends Error {
  constructor(readonly command: string) {
    super('The owner must approve this command.');
  }
}

/** A check seems to fail for what the environment lacks. The message says what, and shows the output. */
export class Gap extends Error {
  constructor(
    cause: string,
    readonly ignoredFiles?: string[],
  ) {
    super(cause);
  }
}
