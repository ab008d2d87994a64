import { log } from '@/lib/core/log';
import { fromUsd } from '@/lib/core/money';
import { badInput, rootMessageOf } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import { LEAD } from '@/lib/core/words';
import { findModel } from '@/lib/model/catalog';
import { planningAllowanceUsd } from '@/lib/planner/assess';
import type { PlanRequest } from '@/lib/planner/types';
import { type NewRun, type NewTeam, openRun } from '@/lib/supervisor/run/new-run';
import { computePlan, modelsFor } from '@/lib/supervisor/run/planning';
import type { Provider } from '@/lib/supervisor/services';
import { noKeyFor } from '@/lib/supervisor/turn/call-failure';
import { requireReadable } from '@/lib/workspace/lfs/filters';
import { commitAt } from '@/lib/workspace/repository';
import { promisorOf } from '@/lib/workspace/store/partial';
import type { Repository } from '@/lib/workspace/types';
import { readAttachments } from './attachments';
import type { Context } from './context';
import type { Need } from './need';
import { placeOf } from './projects/place';
import { awaitChore } from './runs/waiting';
import { startIfAllowed } from './unattended/allowance';

/** A run as it would be opened. Making one is free, and stores nothing. */
export interface Draft {
  team: NewTeam | string;
  run: NewRun;
  provider: Provider;
  allowanceUsd: number;
}

export async function draftPlan({ db }: Context, provider: Provider, request: PlanRequest) {
  const plan = await computePlan(db, provider, request);
  const canCall = provider.catalog.some(provider.endpointOf);
  return { plan, allowanceUsd: canCall ? planningAllowanceUsd(request, modelsFor(provider, request)) : 0 };
}

/** Refuses files that agents could not be given. Says whether the store will hold more than travels well. */
async function vet(repository: Repository, baseRef: string | null): Promise<boolean> {
  const commit = baseRef ? await commitAt(repository, baseRef) : repository.commit;
  const [usesLfs, promisor] = await Promise.all([
    requireReadable(repository.path, commit),
    promisorOf(repository.path),
  ]);
  return usesLfs || promisor !== undefined;
}

export async function draftRun(context: Context, input: Need, { demo = false } = {}): Promise<Draft> {
  const { need, care, notes, taskType, pins, seeds, judge = null } = input;
  const { repository, project, referee, baseRef, copiesFiles } = await placeOf(context, input);
  if (judge && pins.pattern !== 'market')
    throw badInput('A judge decides a market. Pin the market pattern, or leave the judge out.');

  const isTiedHere = repository !== null && (await vet(repository, baseRef));
  const hasReferee = Boolean(referee || judge);
  const request = {
    need,
    care,
    notes,
    taskType,
    pins,
    seeds,
    hasReferee,
    hasRepository: repository !== null,
  };
  const provider = await context.providerFor({ demo });
  const { plan, allowanceUsd } = await draftPlan(context, provider, request);
  return {
    provider,
    allowanceUsd,
    team: {
      name: oneLine(need, 60),
      project,
      repository: repository?.path ?? null,
      folder: repository?.folder ?? null,
      staysHome: copiesFiles || isTiedHere,
      hires: input.hires,
      demo,
    },
    run: {
      planOnly: false,
      head: LEAD,
      request,
      plan,
      setup: input.setup?.trim() ?? null,
      referee,
      baseRef,
      anyHost: input.anyHost,
      attached: await readAttachments(input.attachments),
      judge,
      branch: repository?.branch ?? null,
    },
  };
}

/** Opens the run, and returns its id once it has been planned. */
export async function submitDraft(
  context: Context,
  { team, run, provider, allowanceUsd }: Draft,
  { wait = true } = {},
): Promise<string> {
  const model = findModel(provider.catalog, run.plan.model);
  if (!provider.endpointOf(model))
    throw badInput(`${noKeyFor(model).message} To try Headcount without one, run the demo.`);
  const runId = await openRun(context, team, run, fromUsd(allowanceUsd));
  const planned = awaitChore(context, runId, 'plan').then(() => startIfAllowed(context, runId));
  // Should this fail, the plan card is simply left for the owner.
  if (wait) await planned;
  else planned.catch((error) => log.warn(rootMessageOf(error)));
  return runId;
}
