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
import { isSolo } from './shapes';
import type { Plan } from './types';

export const list = new Intl.ListFormat('en-GB');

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
  crew: (model) => `a crew led by ${model}`,
  acceptance: (model) => `acceptance tests by ${model}`,
  trial: () => 'a trial of two shapes',
  calibration: () => 'a calibration',
};

export type Labelled = Pick<Plan, 'labels'>;

export const labelOf = ({ model }: Shape, { labels }: Labelled): string => labels?.[model] ?? model;

export const nameShape = ({ pattern, width }: Shape, label: string): string => NAMES[pattern](label, width);

/** Puts shapes, ladders and the evidence on them into words. */
export class Wording {
  constructor(private readonly catalog: readonly Model[]) {}

  model(id: string): string {
    return findModel(this.catalog, id).label;
  }

  shape(shape: Shape): string {
    return nameShape(shape, this.model(shape.model));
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
  passedOver({ ladder, fits, proof, shape }: Option<Shape>, pick: Option<Shape>, successUsd: number): string {
    if (!fits) return 'It needs more than the budget.';
    if (rowsBehind(ladder) === 0 && (proof || shape.pattern === 'rotation')) {
      return 'Untested: it has no rows on this task type. Pin or seed it to find out.';
    }
    if (proof && !proof.holds) {
      return `Not enough evidence: ${proof.closest ? this.lead(proof.closest) : 'no rows to compare it with'}.`;
    }
    const isBetterBuy = ladder.worth(successUsd) > pick.ladder.worth(successUsd);
    if (isBetterBuy && isSolo(shape)) {
      return pick.proof && this.untried(ladder).length > 0
        ? `It may be the better buy, but that is a guess: there are no rows for ${list.format(this.untried(ladder))}.`
        : 'It looks the better buy, but a pin or a seed decides.';
    }
    const extraUsd = ladder.expectedCostUsd - pick.ladder.expectedCostUsd;
    const money = formatUsd(Math.abs(extraUsd));
    const gain = Math.round(100 * (ladder.chance - pick.ladder.chance));
    const points = plural(Math.abs(gain), 'point');
    if (gain === 0)
      return `It is about as likely to succeed, for ${money} ${extraUsd < 0 ? 'less' : 'more'}.`;
    if (gain < 0)
      return `It ${extraUsd < 0 ? `saves ${money}, but` : `costs ${money} more, and`} is ${points} less likely to succeed.`;
    return extraUsd > 0 && !isBetterBuy
      ? `It is ${points} likelier to succeed, which is not worth ${money} more at this care.`
      : 'It looks the better buy, but a pin or a seed decides.';
  }

  /** The models of the rungs that have no rows. */
  untried({ rungs }: Ladder<Shape>): string[] {
    return rungs
      .filter(({ estimate }) => !estimate.measured?.rows)
      .map(({ estimate }) => this.model(estimate.shape.model));
  }
}
