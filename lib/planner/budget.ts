import { toUsd } from '@/lib/core/money';
import type { Shape } from '@/lib/core/words';
import { worstCase } from '@/lib/model/pricing';
import type { Model } from '@/lib/model/types';
import type { Routing } from './crew-routing';
import type { Ladder } from './ladder';
import { entry, sumBy } from './maths';
import { headcountOf, meanOverMembers } from './priors';

const CALL = { inputTokens: 10_000, outputTokens: 8_000 };
/** One task often costs two or three times the mean, and a cap that is too tight only makes a hold. */
export const HEADROOM = 3;
const SPARE_CALLS = 3;
const TIDY_STEPS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];
/** Even on the cheapest model, a call late in a long conversation reserves several cents. */
export const LEAST_CAP_USD = 0.25;

/** Rounds up to an amount that a person would type. */
export function tidy(usd: number): number {
  const cents = Math.max(1, Math.ceil(100 * usd));
  const unit = 10 ** Math.floor(Math.log10(cents));
  const step = TIDY_STEPS.find((size) => size * unit >= cents && Number.isInteger(size * unit)) ?? 10;
  return (step * unit) / 100;
}

const worstCallUsd = (model: Model): number => toUsd(worstCase(model, CALL.inputTokens, CALL.outputTokens));

export function budgeter(catalog: readonly Model[], crew?: Routing) {
  const calls = new Map<Shape, number>();
  const callUsd = (shape: Shape) =>
    entry(calls, shape, () => meanOverMembers(shape, catalog, crew, worstCallUsd));
  /** What the ledger holds back at the ladder's dearest moment, if each agent has one call reserved. */
  const reservedUsd = ({ rungs }: Ladder<Shape>, spareCalls: number) =>
    Math.max(...rungs.map(({ estimate: { shape } }) => callUsd(shape) * (headcountOf(shape) + spareCalls)));

  return {
    /** The least with which a middling task can climb every rung. */
    needUsd: (ladder: Ladder<Shape>): number =>
      sumBy(ladder.rungs, (rung) => rung.aloneUsd) + reservedUsd(ladder, 0),
    /** The cap to ask for when the owner names none. */
    capUsd(ladder: Ladder<Shape>): number {
      const everyRungUsd = sumBy(ladder.rungs, (rung) => Math.max(rung.costUsd, rung.aloneUsd));
      const workUsd = Math.max(HEADROOM * ladder.expectedCostUsd, 1.5 * everyRungUsd);
      return tidy(Math.max(LEAST_CAP_USD, workUsd + reservedUsd(ladder, SPARE_CALLS)));
    },
  };
}
