import type { Environment, TeamFiles } from '@/lib/workspace/types';
import { baseline, checkWork, type Work } from './check';
import { refereeDigest } from './checks/put-back';
import { type Job, runOnce } from './run';
import type { Check, Referee } from './types';

/** Gathers evidence on a team's commits. `verdictOf` says what it amounts to. */
export interface Verifier {
  /** The referee at the base, confirmed if it fails, and kept for the next who asks. */
  baseline(referee: Referee, base: string): Promise<Check>;
  check(referee: Referee, work: Work): Promise<Check>;
  /** One run on a commit as it is, compared with nothing. A missing program is the command's own fault. */
  run(referee: Referee, commit: string): Promise<Check & { foundNothing: boolean }>;
  /** Names the command together with its checks at `base`. */
  digest(referee: Referee, base: string): Promise<string>;
}

export function verifierFor(files: TeamFiles, environment: Environment, signal: AbortSignal): Verifier {
  const withJob = <T>(referee: Referee, use: (job: Job) => Promise<T>) =>
    files.withWorkshop((workshop) => use({ ...workshop, referee, environment, signal }));
  return {
    baseline: (referee, base) => withJob(referee, (job) => baseline(job, base)),
    check: (referee, work) => withJob(referee, (job) => checkWork(job, work)),
    run: (referee, commit) =>
      withJob(referee, async (job) => {
        const { seen, foundNothing } = await runOnce(job, commit);
        return { ...seen, commit, restored: [], foundNothing };
      }),
    digest: (referee, base) =>
      withJob(referee, ({ store }) => refereeDigest(store, { referee, folder: environment.folder }, base)),
  };
}
