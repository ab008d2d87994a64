import type { Effort } from '@/lib/core/words';
import { findModel } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import { COST_AT_EFFORT } from './care';
import type { Routing } from './crew-routing';
import type { Prior } from './estimate';
import type { Slant } from './ladder';
import { logistic, sumBy } from './maths';
import { type RecordedShape, widthOf } from './shapes';
import type { Assessment } from './types';

/** Three successes in four, for a model whose output costs $10 a million tokens. */
const MIDDLING_LOG_ODDS = 1.1;

/** Until rows say otherwise, price is the only clue to ability. Free models count as cheap ones. */
const logOddsFromPrice = (model: Model): number =>
  MIDDLING_LOG_ODDS + 0.25 * Math.log(Math.max(model.prices.output, 0.1) / 10);

/** Tokens for a middling change to a repository, at high effort. */
const TYPICAL_TOKENS = { cacheWrite: 60_000, cacheRead: 800_000, output: 20_000 };
const SIZE_WITHOUT_REPOSITORY = 0.3;

const typicalCostUsd = ({ prices }: Model): number =>
  (TYPICAL_TOKENS.cacheWrite * prices.cacheWrite5m +
    TYPICAL_TOKENS.cacheRead * prices.cacheRead +
    TYPICAL_TOKENS.output * prices.output) /
  1e6;

/** A manager with no hint of its width is given room for this many workers. */
const USUAL_WORKERS = 4;

/** How many agents spend at once. */
export const headcountOf = (shape: RecordedShape): number =>
  shape.pattern === 'manager' ? 1 + Math.max(USUAL_WORKERS, widthOf(shape)) : widthOf(shape);

/** Members who talk cost more than members who work apart. */
const TALK: Record<string, number> = { ceo: 1.25, committee: 1.5, rotation: 1.25 };

/** A shape's cost, in solo attempts by the same model. */
export const solosWorth = (shape: RecordedShape): number =>
  headcountOf(shape) * (Object.hasOwn(TALK, shape.pattern) ? (TALK[shape.pattern] ?? 1) : 1);

/** How many solo attempts the choice of its model is a choice for. A crew's model is its lead's alone. */
export const stakeOf = (shape: RecordedShape): number => (shape.pattern === 'crew' ? 1 : solosWorth(shape));

/** The mean of an amount over a shape's members. A crew's lead stands in for a model that is not in the catalog. */
export function meanOverMembers(
  { pattern, model }: RecordedShape,
  catalog: readonly Model[],
  crew: Routing | undefined,
  amount: (model: Model) => number,
): number {
  const lead = findModel(catalog, model);
  const others = pattern === 'crew' && crew ? [crew.scout, crew.builder, crew.tester, crew.reviewer] : [];
  const members = [lead, ...others.map((id) => catalog.find((each) => each.id === id) ?? lead)];
  return sumBy(members, amount) / members.length;
}

/** Where published results put a pattern, given the log-odds of its model alone. See docs/planner.md. */
function chanceAs(shape: RecordedShape, soloLogOdds: number): number {
  const solo = logistic(soloLogOdds);
  switch (shape.pattern) {
    case 'ceo':
    case 'committee':
      // Talk helps where a solo succeeds under 45% of the time, and hurts above that.
      return solo + 0.4 * solo * (1 - solo) * Math.tanh(8 * (0.45 - solo));
    case 'vote':
      return logistic(soloLogOdds + 0.15 * Math.log(widthOf(shape)));
    case 'market':
      return logistic(soloLogOdds + 0.5 * Math.log(widthOf(shape)));
    default:
      return solo;
  }
}

/** For a model known only by name. */
export const unpricedPrior =
  (soloCostUsd: number): Prior =>
  (shape) => ({
    chance: (ease) => chanceAs(shape, MIDDLING_LOG_ODDS + ease),
    costUsd: soloCostUsd * solosWorth(shape),
  });

export function catalogPrior(catalog: readonly Model[], hasRepository: boolean, crew?: Routing): Prior {
  const models = new Map(catalog.map((model) => [model.id, model]));
  const size = hasRepository ? 1 : SIZE_WITHOUT_REPOSITORY;
  // Imported rows may name other models. With no price to compare, they teach nothing about cost.
  const stranger = unpricedPrior(0);
  return (shape) => {
    const model = models.get(shape.model);
    if (!model) return stranger(shape);
    return {
      chance: (ease) => chanceAs(shape, logOddsFromPrice(model) + ease),
      costUsd: meanOverMembers(shape, catalog, crew, typicalCostUsd) * size * solosWorth(shape),
    };
  };
}

export const NO_SLANT: Slant = { logOdds: 0, teamLogOdds: 0, costFactor: 1 };

const BY_DIFFICULTY = {
  easy: { logOdds: 1, costFactor: 0.6 },
  typical: NO_SLANT,
  hard: { logOdds: -1, costFactor: 1.8 },
};

export function slantOf(assessment: Assessment | undefined, effort: Effort): Slant {
  const { logOdds, costFactor } = BY_DIFFICULTY[assessment?.difficulty ?? 'typical'];
  return {
    logOdds,
    teamLogOdds: assessment?.divisible ? 0.3 : 0,
    costFactor: costFactor * COST_AT_EFFORT[effort],
  };
}
