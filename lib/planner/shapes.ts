import type { PatternName } from '@/lib/core/words';

export const SHAPE_FIELDS = ['pattern', 'model', 'width'] as const;

export const MAX_WIDTH = 50;

/** The widths a pattern can run at, and the one it has unless a pin, a seed or rows suggest another. */
export const WIDTHS: Record<PatternName, { least: number; most: number; usual: number }> = {
  solo: { least: 1, most: 1, usual: 1 },
  ceo: { least: 2, most: MAX_WIDTH, usual: 3 },
  committee: { least: 2, most: MAX_WIDTH, usual: 3 },
  vote: { least: 2, most: MAX_WIDTH, usual: 3 },
  market: { least: 2, most: MAX_WIDTH, usual: 3 },
  rotation: { least: 3, most: 3, usual: 3 },
  // A manager's width is only a hint: the spend cap is what limits its hires.
  manager: { least: 1, most: 10_000, usual: 1 },
  review: { least: 2, most: 2, usual: 2 },
  crew: { least: 5, most: 5, usual: 5 },
  acceptance: { least: 1, most: 1, usual: 1 },
  trial: { least: 2, most: 2, usual: 2 },
  calibration: { least: 1, most: MAX_WIDTH, usual: 1 },
};

/** A shape as a row records it: an import may name any pattern, and may leave the width blank. */
export interface RecordedShape {
  pattern: string;
  model: string;
  width: number | null;
}

export const isPattern = (name: string): name is PatternName => Object.hasOwn(WIDTHS, name);
export const isSolo = (shape: RecordedShape): boolean => shape.pattern === 'solo';

/** A blank width reads as the pattern's default. */
export const widthOf = ({ pattern, width }: RecordedShape): number =>
  width ?? WIDTHS[isPattern(pattern) ? pattern : 'ceo'].usual;

export const shapeKey = (shape: RecordedShape): string =>
  `${shape.pattern}\0${shape.model}\0${widthOf(shape)}`;
