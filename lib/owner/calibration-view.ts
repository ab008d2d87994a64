import { mean } from 'simple-statistics';
import { type Findings, findingsOf } from '@/lib/calibration/advice';
import { describeProgress } from '@/lib/calibration/course';
import { DROPS, type Drop } from '@/lib/calibration/drops';
import { plural } from '@/lib/core/text';
import { type Care, hasEnded, type RunStatus } from '@/lib/core/words';
import type { MinedCommit } from '@/lib/db/schema/calibration';
import { groupBy } from '@/lib/payoff/group';
import { maxBy, sumBy } from '@/lib/planner/maths';
import { calibrationsOf, recordOn, tasksAmong } from './calibration-record';
import type { Context } from './context';
import { commitsIn, searchOf } from './mining';

export type CommitView = Pick<MinedCommit, 'commit' | 'need' | 'tests' | 'output' | 'droppedByOwner'>;

export interface CalibrationView {
  repository: string;
  /** Null until the history has been searched. */
  search: {
    referee: string;
    setup: string | null;
    /** How it stands, in a sentence. */
    summary: string;
    checked: number;
    pending: number;
    /** Spent on running tests. */
    seconds: number;
  } | null;
  tasks: CommitView[];
  dropped: { reason: Drop; why: string; commits: CommitView[] }[];
  /** The newest calibration. */
  run: { id: string; status: RunStatus; care: Care; progress: string | null } | null;
  /** From every calibration so far, on the tasks as they stand. */
  findings: Findings | null;
  /** Models that have a key. One is new when it was not in the catalog at any calibration. */
  models: { id: string; label: string; isNew: boolean }[];
}

const commitView = ({ commit, need, tests, output, droppedByOwner }: MinedCommit): CommitView => {
  return { commit, need, tests, output, droppedByOwner };
};

function summarise(commits: MinedCommit[], dropped: CalibrationView['dropped']): string {
  const count = (verdict: string) => commits.filter((each) => each.verdict === verdict).length;
  const found = `${plural(count('kept'), 'task')} in ${plural(commits.length, 'commit')}`;
  const timings = commits.map(({ seconds }) => seconds).filter(Boolean);
  const time = timings.length > 0 ? `, about ${Math.ceil((mean(timings) * count('pending')) / 60)} min` : '';
  if (count('pending') > 0) return `${found} so far. ${count('pending')} left to check${time}.`;
  if (count('kept') > 0) return `${found}.`;
  // What the owner can mend says more than what is commonest.
  const telling =
    dropped.find(({ reason }) => ['broken', 'fails-after', 'shallow'].includes(reason)) ??
    maxBy(dropped, (group) => group.commits.length);
  const cause = telling ? ` ${plural(telling.commits.length, 'commit')} had this reason: ${telling.why}` : '';
  return `No usable commit among ${commits.length}. A task needs one that changes source and tests together, with tests that fail before it and pass after.${cause}`;
}

export async function showCalibration(context: Context, repository: string): Promise<CalibrationView> {
  const { db } = context;
  const [search, commits, past, { catalog, careValues, endpointOf }] = await Promise.all([
    searchOf(db, repository),
    commitsIn(db, repository),
    calibrationsOf(db, repository),
    context.providerFor({ demo: false }),
  ]);
  const byVerdict = groupBy(commits, ({ verdict }) => verdict);
  const dropped = (Object.keys(DROPS) as Drop[])
    .map((reason) => ({ reason, why: DROPS[reason], commits: (byVerdict.get(reason) ?? []).map(commitView) }))
    .filter((group) => group.commits.length > 0);
  const [newest] = past;
  const { scores, entrants } = recordOn(tasksAmong(commits), past);
  const findings = newest ? findingsOf({ care: newest.terms.care, careValues, entrants }, scores) : null;
  const seen = new Set(past.flatMap(({ terms, progress }) => (progress ? terms.catalog : [])));

  return {
    repository,
    search: search
      ? {
          referee: search.referee.command,
          setup: search.setup,
          summary: summarise(commits, dropped),
          checked: commits.filter(({ verdict, seconds }) => seconds > 0 && verdict !== 'pending').length,
          pending: byVerdict.get('pending')?.length ?? 0,
          seconds: Math.round(sumBy(commits, ({ seconds }) => seconds)),
        }
      : null,
    tasks: (byVerdict.get('kept') ?? []).map(commitView),
    dropped,
    run: newest
      ? {
          id: newest.id,
          status: newest.status,
          care: newest.terms.care,
          progress:
            newest.progress && !hasEnded(newest.status)
              ? describeProgress(newest.terms, newest.progress)
              : null,
        }
      : null,
    findings,
    models: catalog
      .filter(endpointOf)
      .map(({ id, label }) => ({ id, label, isNew: findings !== null && !seen.has(id) })),
  };
}
