import { attemptsLeft } from '@/lib/calibration/course';
import { LEAST_TASKS } from '@/lib/calibration/race';
import type { Calibration } from '@/lib/calibration/types';
import { formatUsd } from '@/lib/core/money';
import { badInput, refused } from '@/lib/core/problem';
import { plural } from '@/lib/core/text';
import { type Care, hasEnded, type Shape } from '@/lib/core/words';
import type { Db } from '@/lib/db/db';
import { findModel } from '@/lib/model/catalog';
import { tidy } from '@/lib/planner/budget';
import { sumBy } from '@/lib/planner/maths';
import { shapeKey } from '@/lib/planner/shapes';
import type { Plan, PlanRequest } from '@/lib/planner/types';
import { list, Wording } from '@/lib/planner/wording';
import { computePlan } from '@/lib/supervisor/run/planning';
import type { Provider } from '@/lib/supervisor/services';
import { noKeyFor } from '@/lib/supervisor/turn/call-failure';
import { calibrationsOf, recordOn, tasksAmong } from './calibration-record';
import type { Context } from './context';
import { draftRun, submitDraft } from './draft';
import { commitsIn, searchOf } from './mining';
import { needSchema } from './need';

/** It sets the effort, which is the same in every calibration so that their scores can be pooled. */
const CARE_OF_ATTEMPTS = 'high';
/** About what a race spends of the cost of every attempt. See docs/calibration.md. */
const USUAL_SHARE = 0.5;

async function priced(db: Db, provider: Provider, request: PlanRequest, pins: Partial<Shape>) {
  const { pattern, model, width, budgetUsd, expectedCostUsd } = await computePlan(db, provider, {
    ...request,
    hasReferee: true,
    pins,
  });
  const known = findModel(provider.catalog, model);
  if (!provider.endpointOf(known)) throw badInput(noKeyFor(known).message);
  const shape = { pattern, model, width };
  return { shape, label: new Wording(provider.catalog).shape(shape), capUsd: budgetUsd, expectedCostUsd };
}

function planOf(
  plan: Plan,
  terms: Calibration,
  runners: Awaited<ReturnType<typeof priced>>[],
  budgetUsd?: number,
): Plan {
  const left = attemptsLeft(terms, []);
  const everyAttemptUsd = sumBy(
    runners,
    ({ shape, expectedCostUsd }) =>
      expectedCostUsd * left.filter(({ shapes }) => shapes.includes(shapeKey(shape))).length,
  );
  const roomForOneTaskUsd = 2 * Math.max(...runners.map(({ capUsd }) => capUsd));
  const capUsd = budgetUsd ?? tidy(Math.max(everyAttemptUsd, roomForOneTaskUsd));
  const why = `It runs ${list.format(runners.map(({ label }) => label))} on up to ${plural(left.length, 'task')} from your history.`;
  const reasons = [
    why,
    `Running them all would cost about ${formatUsd(everyAttemptUsd)}. Shapes that are clearly beaten at ${terms.care} care are dropped, and it stops when one is left.`,
    'One attempt can spend half the cap at most. Nothing is merged.',
  ];
  const shape: Shape = { pattern: 'calibration', model: plan.model, width: 1 };
  const share = Math.min(1, Math.max(USUAL_SHARE, LEAST_TASKS / left.length));
  const expectedCostUsd = Math.min(capUsd, share * everyAttemptUsd);
  return {
    ...plan,
    ...shape,
    ladder: [shape],
    why,
    reasons,
    budgetUsd: capUsd,
    expectedCostUsd,
    solo: null,
    runnersUp: [],
    moreWouldBuy: null,
  };
}

interface Wish {
  care: Care;
  /** None: every model that has a key, alone. */
  shapes: Partial<Shape>[];
  budgetUsd?: number;
}

/** Opens a run that races these shapes, against each other and against all that have run before. Returns its id. */
export async function openCalibration(
  context: Context,
  repository: string,
  { care, shapes, budgetUsd }: Wish,
): Promise<string> {
  const { db } = context;
  const [search, commits, past] = await Promise.all([
    searchOf(db, repository),
    commitsIn(db, repository),
    calibrationsOf(db, repository),
  ]);
  const tasks = tasksAmong(commits);
  if (!search || tasks.length === 0) throw refused(`${repository} has no tasks. Search its history first.`);
  const live = past.find(({ status }) => !hasEnded(status));
  if (live) throw refused(`Calibration ${live.id} is still ${live.status}. Let it end, or stop it.`);

  const need = {
    need: 'Find the best shape, on tasks from the project’s history',
    care: CARE_OF_ATTEMPTS,
    taskType: 'feature',
  };
  const draft = await draftRun(
    context,
    needSchema.parse({ ...need, repo: repository, setup: search.setup ?? undefined }),
  );
  const { provider, run } = draft;
  const usable = provider.catalog.some(provider.endpointOf)
    ? provider.catalog.filter(provider.endpointOf)
    : provider.catalog;
  const wanted =
    shapes.length > 0 ? shapes : usable.map(({ id }): Partial<Shape> => ({ pattern: 'solo', model: id }));
  const offers = await Promise.all(wanted.map((pins) => priced(db, provider, run.request, pins)));
  const runners = [...new Map(offers.map((each) => [shapeKey(each.shape), each])).values()];

  const record = recordOn(tasks, past);
  const rivals = record.entrants.filter(
    ({ shape }) => !runners.some((each) => shapeKey(each.shape) === shapeKey(shape)),
  );
  const entrants = [...runners.map(({ shape, label, capUsd }) => ({ shape, label, capUsd })), ...rivals];
  if (entrants.length < 2) throw badInput('A calibration compares shapes. Choose two or more.');
  // A shape that runs alone learns nothing from a task that no other has tried.
  const shared =
    runners.length > 1 ? tasks : tasks.filter(({ id }) => record.scores.some(({ task }) => task === id));
  const terms: Calibration = {
    care,
    careValues: provider.careValues,
    referee: search.referee,
    tasks: shared,
    entrants,
    known: record.scores,
    catalog: usable.map(({ id }) => id),
  };
  if (attemptsLeft(terms, []).length === 0)
    throw refused(
      `No attempt at these tasks could change the answer at ${care} care. Find more tasks, or add a shape.`,
    );

  const plan = planOf(
    { ...run.plan, model: runners[0]?.shape.model ?? run.plan.model },
    terms,
    runners,
    budgetUsd,
  );
  const request = { ...run.request, hasReferee: false, pins: { pattern: plan.pattern, model: plan.model } };
  return submitDraft(context, {
    ...draft,
    allowanceUsd: 0,
    run: { ...run, request, plan, referee: null, options: terms },
  });
}
