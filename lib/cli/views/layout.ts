import type { Interval } from '@/lib/payoff/statistics';
import type { RecordedShape } from '@/lib/planner/shapes';

type Piece = string | null | undefined | false;

export const lines = (...pieces: Piece[]): string => pieces.filter(Boolean).join('\n');
export const paragraphs = (...pieces: Piece[]): string => pieces.filter(Boolean).join('\n\n');
export const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ');

export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const describeChance = ({ mean, low, high }: Interval): string =>
  `${percent(mean)} (${percent(low)} to ${percent(high)})`;

export const describeShape = ({ pattern, model, width }: RecordedShape): string =>
  `${pattern}${width && width > 1 ? ` of ${width}` : ''} on ${model}`;

export function table(header: string[], body: string[][]): string {
  const rows = [header, ...body];
  const widths = header.map((_, column) =>
    rows.reduce((max, row) => Math.max(max, row[column]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
