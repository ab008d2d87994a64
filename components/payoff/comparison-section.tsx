import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { formatModel, formatShape, patternAndWidth } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { MIN_TASKS } from '@/lib/payoff/limits';
import type { TaskTypeReport } from '@/lib/payoff/report';
import { ComparisonChart } from './comparison-chart';
import { formatPoints } from './format';
import { MatchupTable } from './matchup-table';
import { intervalOf, type Matchup, matchupsOf, VERDICTS } from './matchups';
import type { Point } from './point-chart';

function pointOf(matchup: Matchup, line: number): Point {
  const { teamShape, soloShape, difference, verdict } = matchup;
  const { label, tone } = VERDICTS[verdict];
  return {
    id: teamShape.id,
    x: difference.mean,
    y: line,
    interval: difference,
    title: formatShape(teamShape),
    detail: `${formatPoints(difference.mean)} points (${intervalOf(matchup)}) against ${formatModel(soloShape.model)} alone. ${label}.`,
    colour: `var(--${tone === 'neutral' ? 'muted' : tone})`,
    diamond: true,
    hollow: Math.min(teamShape.tasks, soloShape.tasks) < MIN_TASKS,
    sources: teamShape.sources,
  };
}

export function ComparisonSection({ report }: { report: TaskTypeReport }) {
  const matchups = matchupsOf(report);
  const names = matchups.map(({ teamShape }) => patternAndWidth(teamShape));
  const leaders = matchups.filter(
    ({ teamShape }, index) => names.indexOf(patternAndWidth(teamShape)) === index,
  );
  const untried = report.comparisons.length > 0 ? 'solo' : 'team';
  return (
    <Section
      title="Each pattern against solo"
      description="At equal budget: a team is set against the best single model that its mean cost would buy."
    >
      {leaders.length === 0 ? (
        <Callout>
          Not enough evidence: no {untried} has had a first try at this task type. Pin one on a few runs, or
          import results.
        </Callout>
      ) : (
        <>
          <ComparisonChart points={leaders.map(pointOf)} names={[...new Set(names)]} />
          <MatchupTable label="Each pattern against solo" matchups={leaders} />
        </>
      )}
      {matchups.length > leaders.length && (
        <Disclosure summary={`Table of ${matchups.length} team shapes`}>
          <MatchupTable label="Every team against solo" matchups={matchups} />
        </Disclosure>
      )}
    </Section>
  );
}
