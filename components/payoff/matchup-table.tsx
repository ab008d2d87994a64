import { Badge } from '@/components/ui/badge';
import { formatModel, formatPercent, formatRange, formatShape } from '@/components/ui/format';
import { Table, Td, Th } from '@/components/ui/table';
import type { ShapeSummary } from '@/lib/payoff/shapes';
import { counted, formatCost, formatPoints } from './format';
import { intervalOf, type Matchup, VERDICTS } from './matchups';
import { RunsLink } from './runs';

const STAND_INS = {
  'equal-budget': '',
  'cheapest-solo': 'No solo is as cheap; this is the cheapest.',
  'cost-unknown': 'A cost is unknown, so budgets may differ.',
};

function Side({ shape, name, note }: { shape: ShapeSummary; name: string; note?: string }) {
  const { success } = shape;
  return (
    <>
      <RunsLink title={formatShape(shape)} sources={shape.sources}>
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

export function MatchupTable({ label, matchups }: { label: string; matchups: Matchup[] }) {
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
              <Side shape={matchup.teamShape} name={formatShape(matchup.teamShape)} />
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
