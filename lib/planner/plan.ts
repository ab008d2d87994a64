import { formatUsd } from '@/lib/core/money';
import type { Care, Shape } from '@/lib/core/words';
import type { Model } from '@/lib/model/types';
import { budgeter, tidy } from './budget';
import { EFFORT_FOR_CARE } from './care';
import { estimator } from './estimate';
import { type Evidence, NO_EVIDENCE } from './evidence';
import { forecastOf, rowsBehind } from './forecast';
import { sumBy } from './maths';
import { catalogPrior, slantOf } from './priors';
import { type Decision, headline, reasonsFor } from './reasons';
import { seedStrength, weighSeeds } from './seeds';
import { type Choice, type Option, select } from './select';
import { isSolo } from './shapes';
import { candidatesFor, checkSteering } from './steering';
import { guessTaskType } from './task-type';
import type { Assessment, Plan, PlanRequest } from './types';
import { Wording } from './wording';

export interface PlanContext {
  evidence: Evidence;
  catalog: readonly Model[];
  careValues: Record<Care, number>;
  assessment?: Assessment;
}

const RUNNERS_UP = 3;

/** A seeded budget starts as the cap and moves to the computed one as rows arrive. */
function capFor({ pins, seeds, ceilingUsd = Infinity }: PlanRequest, usualUsd: number, rows: number): number {
  const { budgetUsd: seedUsd } = seeds;
  const strength = seedUsd === undefined ? 0 : seedStrength(rows, rows);
  const seededUsd = strength === 1 ? seedUsd : tidy(usualUsd + strength * ((seedUsd ?? 0) - usualUsd));
  return Math.min(pins.budgetUsd ?? seededUsd ?? usualUsd, ceilingUsd);
}

/** The best of the rest, always with the team that came nearest. */
function runnersUp(others: Option<Shape>[], bestTeam: Option<Shape> | undefined): Option<Shape>[] {
  const team = others.filter((option) => option === bestTeam);
  const proven = others.filter((option) => option !== bestTeam && (option.proof?.holds ?? true));
  return [...proven.slice(0, RUNNERS_UP - team.length), ...team];
}

/** Picks the shape and cap that are worth most for a need, and says why. Pure and deterministic. */
export function plan(request: PlanRequest, { evidence, catalog, careValues, assessment }: PlanContext): Plan {
  checkSteering(request, catalog);
  const taskType = request.taskType ?? assessment?.taskType ?? guessTaskType(request);
  const effort = EFFORT_FOR_CARE[request.care];
  const successUsd = careValues[request.care];
  const own = evidence.get(taskType) ?? NO_EVIDENCE;
  const estimate = estimator(evidence, catalogPrior(catalog, effort, request.hasRepository));
  const { needUsd, capUsd } = budgeter(catalog);

  const choiceOf = (shapes: Shape[], limitUsd: number): Choice<Shape> => ({
    estimates: shapes.map((shape) => estimate(taskType, shape)),
    evidence: own,
    slant: slantOf(assessment),
    successUsd,
    hasReferee: request.hasReferee,
    budget: { needUsd, limitUsd },
  });
  const limitUsd = Math.min(request.pins.budgetUsd ?? Infinity, request.ceilingUsd ?? Infinity);
  const choice = choiceOf(candidatesFor(request, catalog, own), limitUsd);
  const { pick: unseeded, options } = select(choice);
  const { pick, fate: seedFate } = weighSeeds(choice, unseeded, request.seeds);

  const usualCapUsd = capUsd(pick.ladder);
  const rows = sumBy(own.measured.values(), (measured) => measured.weight);
  const budgetUsd = capFor(request, usualCapUsd, rows);

  const words = new Wording(catalog);
  const isNew = (option: Option<Shape>, ...shown: Option<Shape>[]) =>
    shown.every(({ ladder }) => words.ladder(ladder) !== words.ladder(option.ladder));
  const alternative = (option: Option<Shape>) =>
    forecastOf(option.ladder, words.passedOver(option, pick.ladder, successUsd));

  const solos = catalog.map(({ id }): Shape => ({ pattern: 'solo', model: id, width: 1 }));
  const solo = select(choiceOf(solos, budgetUsd)).pick;
  const showsSolo = !isSolo(pick.shape) || solo.ladder.worth(successUsd) > pick.ladder.worth(successUsd);

  const teams = options.filter((option) => option.proof);
  const bestTeam = teams.find((option) => rowsBehind(option.ladder) > 0) ?? teams[0];
  const others = options.filter((option) => isNew(option, pick, solo));

  const richer = limitUsd < Infinity ? select({ ...choice, budget: undefined }).pick : pick;
  const wouldBuy = richer.ladder.worth(successUsd) > unseeded.ladder.worth(successUsd) || !pick.fits;

  const decision: Decision = {
    request,
    assessment,
    taskType,
    successUsd,
    pick,
    bestTeam,
    seedFate,
    hasOtherRows: evidence.size > 0,
    budgetUsd,
    usualCapUsd,
  };
  return {
    ...forecastOf(pick.ladder, headline(decision, words)),
    expectedCostUsd: Math.min(pick.ladder.expectedCostUsd, budgetUsd),
    taskType,
    effort,
    budgetUsd,
    reasons: reasonsFor(decision, words),
    solo: showsSolo ? alternative(solo) : null,
    runnersUp: runnersUp(others, bestTeam).map(alternative),
    moreWouldBuy: wouldBuy
      ? `A budget of ${formatUsd(tidy(needUsd(richer.ladder)))} would buy ${words.ladder(richer.ladder)}: ${words.outlook(richer.ladder)}.`
      : null,
  };
}
