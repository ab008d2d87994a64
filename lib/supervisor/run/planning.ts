import { formatUsd, fromUsd } from '@/lib/core/money';
import type { PatternName } from '@/lib/core/words';
import type { Db } from '@/lib/db/db';
import type { Model } from '@/lib/model/types';
import { fromRows } from '@/lib/payoff/store';
import { readRouting } from '@/lib/planner/crew-routing';
import { digest } from '@/lib/planner/digest';
import { plan } from '@/lib/planner/plan';
import { checkSteering } from '@/lib/planner/steering';
import { isQuestion } from '@/lib/planner/task-type';
import type { Assessment, Plan, PlanRequest } from '@/lib/planner/types';
import { Wording } from '@/lib/planner/wording';
import type { Extra } from '@/lib/supervisor/cards/card-detail';
import { openCards, raiseCard, withdraw } from '@/lib/supervisor/cards/cards';
import type { Provider } from '@/lib/supervisor/services';
import type { Run } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { SandboxStatus } from '@/lib/workspace/types';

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
    crew: request.pins.pattern === 'crew' ? await readRouting(db) : undefined,
  });
}

export function describePlan({ catalog }: Provider, { ladder, ...shape }: Plan): string {
  const words = new Wording(catalog);
  return ladder.length > 1
    ? ladder.map(({ model }) => words.model(model)).join(', then ')
    : words.shape(shape);
}

/** A referee that passes already cannot tell one attempt from another, nor any an answer, so the planner counts it as none. */
export function asPlanned({ request, greenBefore, plan }: Run): PlanRequest {
  const isBlind = greenBefore || isQuestion(request.need, plan.taskType);
  return isBlind && request.pins.pattern !== 'market' ? { ...request, hasReferee: false } : request;
}

function extrasFor({ run, team, patterns, agents }: RunState, plan: Plan): Extra[] {
  if (team.demo || agents.size > 0 || run.options !== null) return [];
  const referee = run.referee ? (run.greenBefore ? 'passes' : 'fails') : 'none';
  return (Object.keys(patterns) as PatternName[]).flatMap((pattern) => {
    const offer = patterns[pattern].offer?.({ plan, hasRepository: team.repository !== null, referee });
    return offer ? [{ ...offer, pattern }] : [];
  });
}

/** Puts the plan to the owner, in place of any earlier one. */
export function offerPlan(state: RunState, provider: Provider, plan: Plan, sandbox: SandboxStatus): void {
  const advice = [
    !sandbox.works &&
      `There is no sandbox, so every command will need a card. ${sandbox.cause} ${sandbox.cure}`,
    state.run.greenBefore && 'The referee passes already, so it can show no more than “no regressions”.',
    `It should cost about ${formatUsd(plan.expectedCostUsd)}, and cannot pass the cap.`,
  ];
  state.editRun({ plan });
  withdraw(state, openCards(state, 'plan'));
  raiseCard(state, {
    title: `Start ${describePlan(provider, plan)}, for up to ${formatUsd(plan.budgetUsd)}?`,
    recommendation: `Approve. ${advice.filter(Boolean).join(' ')}`,
    detail: { kind: 'plan', need: state.run.request.need, plan, extras: extrasFor(state, plan) },
    amount: fromUsd(plan.budgetUsd),
  });
}
