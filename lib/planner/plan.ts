import { formatUsd } from '@/lib/core/money';
import type { Care, Shape } from '@/lib/core/words';
import type { Model } from '@/lib/model/types';
import { budgeter, tidy } from './budget';
import { EFFORT_FOR_CARE } from './care';
import type { Routing } from './crew-routing';
import { estimator } from './estimate';
import { type Evidence, NO_EVIDENCE, weightOfAll } from './evidence';
import { forecastOf, rowsBehind } from './forecast';
import { catalogPrior, slantOf } from './priors';
import { type Decision, headline, reasonsFor } from './reasons';
import { seedStrength, weighSeeds } from './seeds';
import { type Choice, type Option, select } from './select';
import { isSolo, SHAPE_FIELDS } from './shapes';
import { candidatesFor, checkSteering, limitOf } from './steering';
import { guessTaskType } from './task-type';
import type { Assessment, Plan, PlanRequest } from './types';
import { Wording } from './wording';

export interface PlanContext {
  evidence: Evidence;
  catalog: readonly Model[];
  careValues: Record<Care, number>;
  assessment?: Assessment;
  crew?: Routing;
}

const RUNNERS_UP = 3;

/** A seeded budget starts as the cap and moves to the computed one as rows arrive. */
function capFor(request: PlanRequest, usualUsd: number, rows: number): number {
  const { budgetUsd: seedUsd = usualUsd } = request.seeds;
  const strength = seedStrength(rows, rows);
  const isSettled = strength === 1 || seedUsd === usualUsd;
  const seededUsd = isSettled ? seedUsd : tidy(usualUsd + strength * (seedUsd - usualUsd));
  return Math.min(request.pins.budgetUsd ?? seededUsd, limitOf(request));
}

/** The best of the rest, always with the team that came nearest. */
function runnersUp(others: Option<Shape>[], bestTeam: Option<Shape> | undefined): Option<Shape>[] {
  const team = others.filter((option) => option === bestTeam);
  const proven = others.filter((option) => option !== bestTeam && (option.proof?.holds ?? true));
  return [...proven.slice(0, RUNNERS_UP - team.length), ...team];
}

/** Picks the shape and cap that are worth most for a need, and says why. Pure and deterministic. */
export function plan(request: PlanRequest, context: PlanContext): Plan {
  const { evidence, catalog, careValues, assessment, crew } = context;
  checkSteering(request, catalog);
  const taskType = request.taskType ?? assessment?.taskType ?? guessTaskType(request);
  const effort = EFFORT_FOR_CARE[request.care];
  const successUsd = careValues[request.care];
  const own = evidence.get(taskType) ?? NO_EVIDENCE;
  const estimate = estimator(evidence, catalogPrior(catalog, request.hasRepository, crew));
  const { needUsd, capUsd } = budgeter(catalog, crew);

  const choiceOf = (shapes: Shape[], limitUsd: number): Choice<Shape> => ({
    estimates: shapes.map((shape) => estimate(taskType, shape)),
    evidence: own,
    slant: slantOf(assessment, effort),
    successUsd,
    hasReferee: request.hasReferee,
    budget: { needUsd, limitUsd },
  });
  const candidates = candidatesFor(request, catalog, own);
  const decide = (limitUsd: number) => {
    const choice = choiceOf(candidates, limitUsd);
    const { pick: unseeded, options } = select(choice);
    return { ...weighSeeds(choice, unseeded, request.seeds), options };
  };
  const unlimited = decide(Infinity);
  const budgetUsd = capFor(request, capUsd(unlimited.pick.ladder), weightOfAll(own));
  const isShort = budgetUsd < needUsd(unlimited.pick.ladder);
  const { pick, fate: seedFate, options } = isShort ? decide(budgetUsd) : unlimited;

  const words = new Wording(catalog);
  const isNew = (option: Option<Shape>, ...shown: Option<Shape>[]) =>
    shown.every(({ ladder }) => words.ladder(ladder) !== words.ladder(option.ladder));
  const isSteered = seedFate === 'followed' || SHAPE_FIELDS.some((name) => request.pins[name] !== undefined);
  const alternative = (option: Option<Shape>) =>
    forecastOf(option.ladder, words.passedOver(option, pick, successUsd));

  const solos = catalog.map(({ id }): Shape => ({ pattern: 'solo', model: id, width: 1 }));
  const solo = select(choiceOf(solos, budgetUsd)).pick;
  const showsSolo =
    !isSolo(pick.shape) || (isSteered && solo.ladder.worth(successUsd) > pick.ladder.worth(successUsd));

  const teams = options.filter((option) => option.proof);
  const bestTeam = teams.find((option) => rowsBehind(option.ladder) > 0) ?? teams[0];
  const others = options.filter((option) => isNew(option, pick, showsSolo ? solo : pick));

  const richer = unlimited.pick.ladder;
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
    usualCapUsd: capUsd(pick.ladder),
  };
  return {
    ...forecastOf(pick.ladder, headline(decision, words)),
    expectedCostUsd: Math.min(pick.ladder.expectedCostUsd, budgetUsd),
    taskType,
    effort,
    budgetUsd,
    labels: Object.fromEntries(catalog.map(({ id, label }) => [id, label])),
    reasons: reasonsFor(decision, words),
    solo: showsSolo ? alternative(solo) : null,
    runnersUp: runnersUp(others, bestTeam).map(alternative),
    moreWouldBuy: isShort
      ? `A budget of ${formatUsd(tidy(needUsd(richer)))} would buy ${words.ladder(richer)}: ${words.outlook(richer)}.`
      : null,
  };
}
