import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { Shape } from '@/lib/core/words';
import { EFFORT_FOR_CARE } from './care';
import { rowsBehind } from './forecast';
import type { SeedFate } from './seeds';
import type { Option } from './select';
import { isSolo, SHAPE_FIELDS } from './shapes';
import type { Assessment, PlanRequest } from './types';
import { list, percent, sentence, type Wording } from './wording';

/** Everything that went into a plan, for putting into words. */
export interface Decision {
  request: PlanRequest;
  assessment: Assessment | undefined;
  taskType: string;
  successUsd: number;
  pick: Option<Shape>;
  /** The team that looks best, whether or not it is proven. */
  bestTeam: Option<Shape> | undefined;
  seedFate: SeedFate | null;
  hasOtherRows: boolean;
  budgetUsd: number;
  /** What the cap would be with no limit on it. */
  usualCapUsd: number;
}

export function headline({ pick: { ladder, shape, proof }, request }: Decision, words: Wording): string {
  if (ladder.rungs.length > 1) {
    const first = `${words.model(shape.model)} should pass ${percent(ladder.first.chance)} of the time`;
    return `Try ${words.ladder(ladder)}, until the referee passes. ${first}; a later model is paid for only when needed.`;
  }
  if (proof?.closest)
    return sentence(`${words.shape(shape)} has earned its width: ${words.lead(proof.closest)}`);
  const isFixed = request.pins.pattern && request.pins.model;
  const how = request.isFollowUp ? ', as before' : isFixed ? ', as pinned' : '';
  return sentence(`${words.shape(shape)}${how}: ${words.outlook(ladder)}`);
}

function steering({ request: { pins, isFollowUp }, seedFate }: Decision): (string | undefined)[] {
  if (isFollowUp) return ['A member keeps its model and role for life.'];
  const pinned = SHAPE_FIELDS.filter((name) => pins[name] !== undefined);
  const fates: Record<SeedFate, string> = {
    followed: 'This follows the seed, which fades as rows arrive.',
    outweighed: 'The seed has faded: the rows now outweigh it.',
    'ruled out': 'A seed was set aside, as no shape allowed here matches it.',
    unaffordable: 'The seeded shape needs more than the budget.',
  };
  return [
    pinned.length > 0 ? `The ${list.format(pinned)} ${pinned.length > 1 ? 'are' : 'is'} pinned.` : undefined,
    seedFate ? fates[seedFate] : undefined,
  ];
}

function teams({ pick, bestTeam }: Decision, words: Wording): string | undefined {
  if (pick.shape.pattern === 'rotation' && rowsBehind(pick.ladder) === 0) {
    return 'Rotation is untested: no rows and no published results stand behind it.';
  }
  if (!isSolo(pick.shape) || !bestTeam) return undefined;
  if (!bestTeam.proof?.closest)
    return 'Solo comes first, and no team has yet been measured against it on this task type.';
  const name = words.shape(bestTeam.shape);
  return bestTeam.proof.holds
    ? sentence(
        `${name} beats a single attempt, but ${bestTeam.fits ? 'is not the better buy here' : 'needs more than the budget'}`,
      )
    : `No team has shown that it beats solo. The nearest is ${name}: ${words.lead(bestTeam.proof.closest)}.`;
}

function grounds({ pick, taskType, hasOtherRows }: Decision, words: Wording): string {
  const rows = rowsBehind(pick.ladder);
  if (rows === 0) {
    const source = hasOtherRows ? 'borrows from other rows' : 'rests on prices and published results';
    return `This pick has no ${taskType} rows yet, so its forecast ${source}.`;
  }
  const untried = words.untried(pick.ladder);
  const gap = untried.length > 0 ? `; there are none yet for ${list.format(untried)}` : '';
  return `The forecast rests on ${plural(rows, `${taskType} row`)}${gap}.`;
}

function assessed({ assessment }: Decision): string | undefined {
  if (!assessment || assessment.difficulty === 'typical') return undefined;
  return `The need was assessed as ${assessment.difficulty}, and the forecast allows for that.`;
}

function budget({ request, pick, budgetUsd, usualCapUsd }: Decision): string {
  const cap = formatUsd(budgetUsd);
  const isCeiling = budgetUsd === request.ceilingUsd && budgetUsd !== request.pins.budgetUsd;
  const opening = isCeiling ? `The cap is ${cap}, all that the manager can spare` : `The cap is ${cap}`;
  if (!pick.fits)
    return `${opening}. That is tight, so the work may be held before it ends; nothing is lost if so.`;
  if (budgetUsd < usualCapUsd)
    return `${opening}: enough for a typical task, with little room for a long one.`;
  return `${opening}, which leaves room for a long task. Only what is used is spent.`;
}

export function reasonsFor(decision: Decision, words: Wording): string[] {
  const { request, successUsd } = decision;
  return [
    headline(decision, words),
    ...steering(decision),
    `At ${request.care} care a success is worth ${formatUsd(successUsd)}, and effort is ${EFFORT_FOR_CARE[request.care]}.`,
    assessed(decision),
    grounds(decision, words),
    teams(decision, words),
    budget(decision),
  ].filter((reason) => reason !== undefined);
}
