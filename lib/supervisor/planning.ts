import { formatUsd, fromUsd } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import type { Model } from '@/lib/model/types';
import { fromRows } from '@/lib/payoff/store';
import { digest } from '@/lib/planner/evidence';
import { plan } from '@/lib/planner/plan';
import { checkSteering } from '@/lib/planner/steering';
import type { Assessment, Plan, PlanRequest } from '@/lib/planner/types';
import { Wording } from '@/lib/planner/wording';
import { openCards, raiseCard, withdraw } from './cards';
import type { Provider } from './services';
import type { RunState } from './state';

const evidenceIn = fromRows((rows) => digest(rows, new Date()));

/** The models that have a key, and any that were asked for. With no key at all, every model. */
export function modelsFor({ catalog, endpointOf }: Provider, { pins, seeds }: PlanRequest): Model[] {
  if (!catalog.some(endpointOf)) return catalog;
  return catalog.filter((model) => endpointOf(model) || model.id === pins.model || model.id === seeds.model);
}

/** Plans from the rows as they are now. It calls no model. */
export async function computePlan(
  db: Db,
  provider: Provider,
  request: PlanRequest,
  assessment?: Assessment | null,
): Promise<Plan> {
  checkSteering(request, provider.catalog);
  return plan(request, {
    evidence: await evidenceIn(db),
    catalog: modelsFor(provider, request),
    careValues: provider.careValues,
    assessment: assessment ?? undefined,
  });
}

export function describePlan({ catalog }: Provider, { ladder, ...shape }: Plan): string {
  const words = new Wording(catalog);
  return ladder.length > 1
    ? ladder.map(({ model }) => words.model(model)).join(', then ')
    : words.shape(shape);
}

/** Puts the plan to the owner, in place of any earlier one. */
export function offerPlan(state: RunState, provider: Provider, plan: Plan): void {
  state.editRun({ plan });
  withdraw(state, openCards(state, 'plan'));
  raiseCard(state, {
    title: `Start ${describePlan(provider, plan)}, for up to ${formatUsd(plan.budgetUsd)}?`,
    recommendation: `Approve. It should cost about ${formatUsd(plan.expectedCostUsd)}, and cannot pass the cap.`,
    detail: { kind: 'plan', need: state.run.request.need, plan },
    amount: fromUsd(plan.budgetUsd),
  });
}
