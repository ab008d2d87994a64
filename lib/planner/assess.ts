import { z } from 'zod';
import { fromUsd, toUsd } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import type { Effort } from '@/lib/core/words';
import { REQUEST_OVERHEAD, tokenBound } from '@/lib/ledger/call-size';
import { worstCase } from '@/lib/model/pricing';
import type { Model } from '@/lib/model/types';
import { sumBy } from './maths';
import { limitOf } from './steering';
import { GENERAL, TASK_TYPES } from './task-type';
import type { Assessment, PlanRequest } from './types';

export interface PlannerCall {
  model: Model;
  effort: Effort;
  system: string;
  text: string;
  maxTokens: number;
}

/** A call through the ledger. Null when it failed or could not be afforded. */
export type Ask = (call: PlannerCall) => Promise<string | null>;

const MOST_ALLOWANCE_USD = 0.25;
const SHARE_OF_BUDGET = 0.05;
const BIG_PLAN = { budgetUsd: 20, width: 6 };
const CHARACTERS_SENT = { need: 3000, notes: 1000 };

const replySchema = z.object({
  taskType: z.enum([...TASK_TYPES.map(({ name }) => name), GENERAL]),
  difficulty: z.enum(['easy', 'typical', 'hard']),
  divisible: z.boolean(),
  sure: z.boolean(),
});

function parseReply(reply: string): z.infer<typeof replySchema> | undefined {
  try {
    return replySchema.parse(JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1)));
  } catch {
    return undefined;
  }
}

function worstCaseOf({ model, system, text, maxTokens }: PlannerCall) {
  // The overhead twice: once for the API's own, and once for the JSON around these two texts.
  return worstCase(model, tokenBound({ system, text }) + 2 * REQUEST_OVERHEAD, maxTokens);
}

/** The calls that may be made, in order. Together they fit the allowance, even at their worst. */
function callsFor(request: PlanRequest, catalog: readonly Model[]): PlannerCall[] {
  const { pins, care } = request;
  if (request.taskType && pins.pattern && pins.model) return [];

  const byPrice = catalog.toSorted((a, b) => a.prices.output - b.prices.output);
  const system = prompt('planner/assess', { taskTypes: TASK_TYPES, general: GENERAL });
  const text = prompt('planner/need', {
    need: clip(request.need, CHARACTERS_SENT.need),
    notes: clip(request.notes, CHARACTERS_SENT.notes),
    hasRepository: request.hasRepository,
  });
  const callTo = (model: Model, effort: Effort, maxTokens: number): PlannerCall => {
    return { model, effort, system, text, maxTokens: Math.min(maxTokens, model.maxOutputTokens) };
  };

  const allowance = fromUsd(Math.min(MOST_ALLOWANCE_USD, SHARE_OF_BUDGET * limitOf(request)));
  const fits = (calls: PlannerCall[]) => sumBy(calls, worstCaseOf) <= allowance;

  const isBig = (pins.budgetUsd ?? 0) >= BIG_PLAN.budgetUsd || (pins.width ?? 0) >= BIG_PLAN.width;
  if (care === 'xhigh' || care === 'max' || isBig) {
    const strong = byPrice.map((model) => [callTo(model, 'medium', 3000)]).findLast(fits);
    if (strong) return strong;
  }
  const [cheapest, next = cheapest] = byPrice;
  if (!cheapest || !next) return [];
  const classifier = callTo(cheapest, 'low', 1500);
  const thinkers = care === 'light' ? [] : [callTo(next, 'medium', 2500), callTo(cheapest, 'high', 4000)];
  return [...thinkers.map((thinker) => [classifier, thinker]), [classifier]].find(fits) ?? [];
}

/** The most that planning this request can cost. */
export const planningAllowanceUsd = (request: PlanRequest, catalog: readonly Model[]): number =>
  Math.ceil(toUsd(sumBy(callsFor(request, catalog), worstCaseOf)) * 10_000) / 10_000;

/** Asks the cheapest model that will do, and a better one only if that one says it is unsure. */
export async function assess(
  request: PlanRequest,
  catalog: readonly Model[],
  ask: Ask,
): Promise<Assessment | undefined> {
  let assessment: Assessment | undefined;
  for (const call of callsFor(request, catalog)) {
    const reply = parseReply((await ask(call)) ?? '');
    if (!reply) break;
    const { sure, ...view } = reply;
    assessment = view;
    if (sure) break;
  }
  return assessment;
}
