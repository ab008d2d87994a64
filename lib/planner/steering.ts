import { badInput } from '@/lib/core/problem';
import { PATTERNS, type PatternName, type Shape } from '@/lib/core/words';
import { findModel } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import type { TypeEvidence } from './evidence';
import { isPattern, MAX_WIDTH, WIDTHS, widthOf } from './shapes';
import type { PlanRequest, Steering } from './types';

const PINNED_ONLY: PatternName[] = ['manager', 'review', 'crew'];

const canRunAt = (pattern: PatternName, width: number): boolean =>
  width >= WIDTHS[pattern].least && width <= WIDTHS[pattern].most;

function checkValues({ pattern, model, width, budgetUsd }: Steering, catalog: readonly Model[]): void {
  if (model !== undefined) findModel(catalog, model);
  if (pattern !== undefined && !isPattern(pattern)) {
    throw badInput(`Unknown pattern "${pattern}". Choose one of ${PATTERNS.join(', ')}.`);
  }
  if (width !== undefined && !(Number.isInteger(width) && width >= 1)) {
    throw badInput(`A width of ${width} cannot run. Give a whole number of members, 1 or more.`);
  }
  if (budgetUsd !== undefined && !(Number.isFinite(budgetUsd) && budgetUsd > 0)) {
    throw badInput(`A budget of ${budgetUsd} cannot run. Give a number of dollars above zero.`);
  }
}

function checkPinsAgree({ pins: { pattern, width }, hasReferee }: PlanRequest): void {
  if (pattern === 'market' && !hasReferee) {
    throw badInput('A market needs a referee to pick its winner. Add a referee, or pin another pattern.');
  }
  if (width === undefined) return;
  if (pattern === undefined) {
    if (width <= MAX_WIDTH) return;
    throw badInput(
      `A team has a width of at most ${MAX_WIDTH}, not ${width}. Lower it, or pin the manager pattern.`,
    );
  }
  if (canRunAt(pattern, width)) return;
  const { least, most } = WIDTHS[pattern];
  const range = least === most ? `${least}` : `${least} to ${most}`;
  throw badInput(
    `The pins contradict each other: the ${pattern} pattern runs at a width of ${range}, not ${width}. Change or remove one.`,
  );
}

/** Throws a bad-input Problem for steering that no plan could honour. */
export function checkSteering(request: PlanRequest, catalog: readonly Model[]): void {
  if (catalog.length === 0)
    throw badInput('The catalog has no models. Add one, with its prices, under Settings.');
  checkValues(request.pins, catalog);
  checkValues(request.seeds, catalog);
  checkPinsAgree(request);
}

/** The most that the plan may ask for. */
export const limitOf = ({ pins, ceilingUsd }: PlanRequest): number =>
  Math.min(pins.budgetUsd ?? Infinity, ceilingUsd ?? Infinity);

/** Every shape that the pins allow: at its usual width, a seeded one, and any that rows were measured at. */
export function candidatesFor(
  { pins, seeds, hasReferee }: PlanRequest,
  catalog: readonly Model[],
  evidence: TypeEvidence,
): Shape[] {
  const models = pins.model ? [pins.model] : catalog.map((model) => model.id);
  const patterns = pins.pattern
    ? [pins.pattern]
    : PATTERNS.filter((pattern) => !PINNED_ONLY.includes(pattern) && (hasReferee || pattern !== 'market'));
  const widthsOf = (pattern: PatternName): number[] => {
    if (pins.width) return [pins.width];
    const { usual } = WIDTHS[pattern];
    if (PINNED_ONLY.includes(pattern)) return [usual];
    const measured = [...evidence.measured.values()].filter(({ shape }) => shape.pattern === pattern);
    return [...new Set([usual, seeds.width ?? usual, ...measured.map(({ shape }) => widthOf(shape))])];
  };
  return patterns.flatMap((pattern) =>
    widthsOf(pattern)
      .filter((width) => canRunAt(pattern, width))
      .flatMap((width) => models.map((model) => ({ pattern, model, width }))),
  );
}
