import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { PatternName, Shape } from '@/lib/core/words';
import { findModel } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import { rowsBehind } from './forecast';
import type { Ladder } from './ladder';
import { clamp } from './maths';
import type { Proof } from './proof';
import type { Option } from './select';

/** No forecast is certain, so none reads as 0% or 100%. */
export const percent = (chance: number): string => `${clamp(Math.round(100 * chance), 1, 99)}%`;

const signedPoints = (difference: number): string =>
  `${difference < 0 ? '−' : '+'}${Math.abs(100 * difference).toFixed(1)}`;

export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

const NAMES: Record<PatternName, (model: string, width: number) => string> = {
  solo: (model) => `${model} alone`,
  ceo: (model, width) => `a leader with ${plural(width - 1, 'adviser')} on ${model}`,
  committee: (model, width) => `a committee of ${width} on ${model}`,
  vote: (model, width) => `a vote of ${width} on ${model}`,
  market: (model, width) => `a market of ${width} on ${model}`,
  rotation: (model) => `a rotation on ${model}`,
  manager: (model) => `a manager on ${model}`,
  review: (model) => `a builder and a reviewer on ${model}`,
};

/** Puts shapes, ladders and the evidence on them into words. */
export class Wording {
  constructor(private readonly catalog: readonly Model[]) {}

  model(id: string): string {
    return findModel(this.catalog, id).label;
  }

  shape({ pattern, model, width }: Shape): string {
    return NAMES[pattern](this.model(model), width);
  }

  ladder({ rungs, first }: Ladder<Shape>): string {
    if (rungs.length === 1) return this.shape(first.estimate.shape);
    return rungs.map(({ estimate }) => this.model(estimate.shape.model)).join(', then ');
  }

  outlook(ladder: Ladder<Shape>): string {
    return `${percent(ladder.chance)} for about ${formatUsd(ladder.expectedCostUsd)}`;
  }

  lead({ rival, lead, paired }: NonNullable<Proof<Shape>['closest']>): string {
    const interval = `95% interval ${signedPoints(lead.low)} to ${signedPoints(lead.high)}`;
    const tasks = paired ? 'the same tasks' : 'different tasks';
    return `${signedPoints(lead.mean)} points against ${this.shape(rival)}, on ${tasks} (${interval})`;
  }

  /** Why an option is not the pick. */
  passedOver({ ladder, fits, proof, shape }: Option<Shape>, pick: Ladder<Shape>, successUsd: number): string {
    if (!fits) return 'It needs more than the budget.';
    if (rowsBehind(ladder) === 0 && (proof || shape.pattern === 'rotation')) {
      return 'Untested: it has no rows on this task type. Pin or seed it to find out.';
    }
    if (proof && !proof.holds) {
      return `Not enough evidence: ${proof.closest ? this.lead(proof.closest) : 'no rows to compare it with'}.`;
    }
    if (ladder.worth(successUsd) > pick.worth(successUsd))
      return 'It looks the better buy, but for a pin or a seed.';
    const extraUsd = ladder.expectedCostUsd - pick.expectedCostUsd;
    const [money, odds] = [formatUsd(Math.abs(extraUsd)), signedPoints(ladder.chance - pick.chance)];
    if (extraUsd < 0) return `It saves ${money}, which is not worth ${odds} points of success.`;
    return ladder.chance > pick.chance
      ? `It costs ${money} more, which ${odds} points of success do not repay at this care.`
      : `It costs ${money} more and is no likelier to succeed.`;
  }
}
