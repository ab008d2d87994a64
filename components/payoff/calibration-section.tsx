import { Badge, type Tone } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { formatPercent, formatRange } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { Rate } from '@/components/ui/rate';
import { Table, Td, Th } from '@/components/ui/table';
import type { CalibrationBand } from '@/lib/payoff/predictions';
import { CalibrationChart } from './calibration-chart';
import { counted, formatCount } from './format';
import type { Point } from './point-chart';
import { RunsLink } from './runs';

const VERDICTS: Record<CalibrationBand['verdict'], { label: string; tone: Tone }> = {
  'on-target': { label: 'On target', tone: 'good' },
  'too-hopeful': { label: 'Too hopeful', tone: 'warn' },
  'too-wary': { label: 'Too wary', tone: 'warn' },
  'not-enough-evidence': { label: 'Not enough evidence', tone: 'neutral' },
};

const nameOf = ({ from, to }: CalibrationBand) => `Given ${formatRange({ low: from, high: to })}`;

const pointOf = (band: CalibrationBand): Point => ({
  id: nameOf(band),
  x: band.predicted,
  y: band.actual.mean,
  interval: band.actual,
  title: nameOf(band),
  detail: `Predicted ${formatPercent(band.predicted)}, solved ${formatPercent(band.actual.mean)} (${formatRange(band.actual)}) of ${counted(band.rows, 'attempt')}.`,
  colour: 'var(--accent)',
  hollow: band.verdict === 'not-enough-evidence',
  sources: band.sources,
});

function BandTable({ bands }: { bands: CalibrationBand[] }) {
  return (
    <Table aria-label="Predicted against actual">
      <thead>
        <tr>
          <Th>Attempts</Th>
          <Th>Verdict</Th>
          <Th numeric>Predicted</Th>
          <Th numeric>Actual</Th>
          <Th numeric>Rows</Th>
        </tr>
      </thead>
      <tbody>
        {bands.map((band) => (
          <tr key={band.from}>
            <Td className="whitespace-nowrap">
              <RunsLink title={nameOf(band)} sources={band.sources}>
                {nameOf(band)}
              </RunsLink>
            </Td>
            <Td>
              <Badge tone={VERDICTS[band.verdict].tone}>{VERDICTS[band.verdict].label}</Badge>
            </Td>
            <Td numeric>{formatPercent(band.predicted)}</Td>
            <Td numeric>
              <Rate rate={band.actual} />
            </Td>
            <Td numeric>{formatCount(band.rows)}</Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function CalibrationSection({ bands }: { bands: CalibrationBand[] }) {
  return (
    <Section
      title="Predicted against actual"
      description="The chance that the planner gave each attempt, and how often such attempts succeeded."
    >
      {bands.length === 0 ? (
        <Callout>
          Not enough evidence: no row carries a prediction. Runs record one with each attempt.
        </Callout>
      ) : (
        <>
          <CalibrationChart points={bands.map(pointOf)} />
          <BandTable bands={bands} />
        </>
      )}
    </Section>
  );
}
