import { Badge, type Tone } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { formatModel, formatPercent } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { Table, Td, Th } from '@/components/ui/table';
import type { Comparison, Verdict } from '@/lib/payoff/comparison';
import { MIN_TASKS } from '@/lib/payoff/limits';
import type { TaskTypeReport } from '@/lib/payoff/report';
import type { ShapeSummary } from '@/lib/payoff/shapes';
import { ComparisonChart } from './comparison-chart';
import { counted, formatCost, formatPoints, formatRange, patternAndWidth, shapeLabel } from './format';
import type { Point } from './point-chart';
import { RunsLink } from './runs';

const VERDICTS: Record<Verdict, { label: string; tone: Tone }> = {
  better: { label: 'Beats solo', tone: 'good' },
  promising: { label: 'Ahead, may be luck', tone: 'warn' },
  level: { label: 'Level with solo', tone: 'neutral' },
  worse: { label: 'Behind solo', tone: 'bad' },
  'not-enough-evidence': { label: 'Not enough evidence', tone: 'neutral' },
};

const STAND_INS = {
  'equal-budget': '',
  'cheapest-solo': 'No solo is as cheap; this is the cheapest.',
  'cost-unknown': 'A cost is unknown, so budgets may differ.',
};

type Matchup = NonNullable<Comparison['against']> & {
  verdict: Verdict;
  teamShape: ShapeSummary;
  soloShape: ShapeSummary;
};

function matchupsOf({ comparisons, shapes }: TaskTypeReport): Matchup[] {
  return comparisons.flatMap(({ team, verdict, against }) => {
    const teamShape = shapes.find(({ id }) => id === team);
    const soloShape = shapes.find(({ id }) => id === against?.solo);
    return against && teamShape && soloShape ? [{ ...against, verdict, teamShape, soloShape }] : [];
  });
}

const intervalOf = ({ difference }: Matchup) =>
  `${formatPoints(difference.low)} to ${formatPoints(difference.high)}`;

function pointOf(matchup: Matchup, line: number): Point {
  const { teamShape, soloShape, difference, verdict } = matchup;
  const { label, tone } = VERDICTS[verdict];
  return {
    id: teamShape.id,
    x: difference.mean,
    y: line,
    interval: difference,
    title: shapeLabel(teamShape),
    detail: `${formatPoints(difference.mean)} points (${intervalOf(matchup)}) against ${formatModel(soloShape.model)} alone. ${label}.`,
    colour: `var(--${tone === 'neutral' ? 'muted' : tone})`,
    diamond: true,
    hollow: Math.min(teamShape.tasks, soloShape.tasks) < MIN_TASKS,
    sources: teamShape.sources,
  };
}

function Side({ shape, name, note }: { shape: ShapeSummary; name: string; note?: string }) {
  const { success } = shape;
  return (
    <>
      <RunsLink title={shapeLabel(shape)} sources={shape.sources}>
        {name}
      </RunsLink>
      <p className="text-muted text-xs">
        {success && `${formatPercent(success.mean)} (${formatRange(success)})`} · {formatCost(shape.costUsd)}{' '}
        · {counted(shape.rows, 'row')}
      </p>
      {note && <p className="text-warn text-xs">{note}</p>}
    </>
  );
}

function MatchupTable({ label, matchups }: { label: string; matchups: Matchup[] }) {
  return (
    <Table aria-label={label}>
      <thead>
        <tr>
          <Th>Team</Th>
          <Th>Verdict</Th>
          <Th numeric>Difference, in points</Th>
          <Th className="pl-8">Best solo for the money</Th>
        </tr>
      </thead>
      <tbody>
        {matchups.map((matchup) => (
          <tr key={matchup.teamShape.id}>
            <Td className="min-w-48">
              <Side shape={matchup.teamShape} name={shapeLabel(matchup.teamShape)} />
            </Td>
            <Td>
              <Badge tone={VERDICTS[matchup.verdict].tone}>{VERDICTS[matchup.verdict].label}</Badge>
            </Td>
            <Td numeric>
              <span className="font-medium">{formatPoints(matchup.difference.mean)}</span>{' '}
              <span className="text-muted text-xs">{intervalOf(matchup)}</span>
              <p className="text-muted text-xs">
                {matchup.pairedTasks === null
                  ? 'unpaired: tasks may differ'
                  : `paired on ${counted(matchup.pairedTasks, 'shared task')}`}
              </p>
            </Td>
            <Td className="min-w-64 pl-8">
              <Side
                shape={matchup.soloShape}
                name={formatModel(matchup.soloShape.model)}
                note={STAND_INS[matchup.basis]}
              />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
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
