import type { Tone } from '@/components/ui/badge';
import type { Comparison, Verdict } from '@/lib/payoff/comparison';
import type { TaskTypeReport } from '@/lib/payoff/report';
import type { ShapeSummary } from '@/lib/payoff/shapes';
import { formatPoints } from './format';

export const VERDICTS: Record<Verdict, { label: string; tone: Tone }> = {
  better: { label: 'Beats solo', tone: 'good' },
  promising: { label: 'Ahead, may be luck', tone: 'warn' },
  level: { label: 'Level with solo', tone: 'neutral' },
  worse: { label: 'Behind solo', tone: 'bad' },
  'not-enough-evidence': { label: 'Not enough evidence', tone: 'neutral' },
};

export type Matchup = NonNullable<Comparison['against']> & {
  verdict: Verdict;
  teamShape: ShapeSummary;
  soloShape: ShapeSummary;
};

export function matchupsOf({ comparisons, shapes }: TaskTypeReport): Matchup[] {
  return comparisons.flatMap(({ team, verdict, against }) => {
    const teamShape = shapes.find(({ id }) => id === team);
    const soloShape = shapes.find(({ id }) => id === against?.solo);
    return against && teamShape && soloShape ? [{ ...against, verdict, teamShape, soloShape }] : [];
  });
}

export const intervalOf = ({ difference }: Matchup) =>
  `${formatPoints(difference.low)} to ${formatPoints(difference.high)}`;
