import { formatModel, formatPercent, formatRange } from '@/components/ui/format';
import { Stat, Stats } from '@/components/ui/stat';
import { formatUsd } from '@/lib/core/money';
import { MIN_TASKS } from '@/lib/payoff/limits';
import type { TaskTypeReport } from '@/lib/payoff/report';
import { counted, formatCount } from './format';

const NOT_ENOUGH = 'Not enough evidence';

function BestSolo({ shapes }: TaskTypeReport) {
  const best = shapes.find((shape) => shape.pattern === 'solo');
  if (!best?.success) {
    return (
      <Stat label="Strongest solo" value={NOT_ENOUGH}>
        No model has had a first try alone.
      </Stat>
    );
  }
  return (
    <Stat
      label={best.tasks < MIN_TASKS ? 'Strongest solo so far' : 'Strongest solo'}
      value={formatModel(best.model)}
    >
      Solved {formatPercent(best.success.mean)} ({formatRange(best.success)}) of {counted(best.tasks, 'task')}
      {best.costUsd !== null && `, at ${formatUsd(best.costUsd)} a try`}.
    </Stat>
  );
}

function Teams({ comparisons }: TaskTypeReport) {
  const count = (verdict: string) => comparisons.filter((team) => team.verdict === verdict).length;
  const [better, level, worse] = [count('better'), count('level'), count('worse')];
  const open = comparisons.length - better - level - worse;
  const tally = Object.entries({ 'ahead of solo': better, level, behind: worse, undecided: open })
    .filter(([, teams]) => teams > 0)
    .map(([standing, teams]) => `${teams} ${standing}`);
  const otherwise = level + worse === 0 ? NOT_ENOUGH : open > 0 ? 'Not so far' : 'No';
  return (
    <Stat label="Does a team pay?" value={better > 0 ? 'Yes' : otherwise}>
      {tally.length > 0
        ? `Of ${counted(comparisons.length, 'team shape')} at equal budget: ${tally.join(', ')}.`
        : 'No team has been tried.'}
    </Stat>
  );
}

function Saved({ saving }: TaskTypeReport) {
  if (!saving?.strongest || saving.lacking) {
    return (
      <Stat label="Estimated saving" value={NOT_ENOUGH}>
        {saving ? (
          `${counted(saving.tasks, 'task')} run, for ${formatUsd(saving.spent.totalUsd)}.`
        ) : (
          <>
            None of these rows comes from a run.{' '}
            <a href="#backtest" className="link">
              Backtest the planner
            </a>{' '}
            on them.
          </>
        )}
      </Stat>
    );
  }
  const { savedUsd, model, solved } = saving.strongest;
  return (
    <Stat label="Estimated saving" value={formatUsd(savedUsd.mean)}>
      {formatUsd(savedUsd.low)} to {formatUsd(savedUsd.high)} over {counted(saving.tasks, 'task')}, against
      always using {formatModel(model)}, which would have solved about {formatCount(Math.round(solved))} to
      your {formatCount(saving.solved)}.
    </Stat>
  );
}

export function Headlines({ report }: { report: TaskTypeReport }) {
  return (
    <Stats>
      <BestSolo {...report} />
      <Teams {...report} />
      <Saved {...report} />
    </Stats>
  );
}
