import { z } from 'zod';
import { EFFORTS, PATTERNS } from '@/lib/core/words';
import type { Plan } from '@/lib/planner/types';

export const patternSchema = z.enum([...PATTERNS, 'acceptance', 'trial', 'calibration']);

const shape = z.object({ pattern: patternSchema, model: z.string(), width: z.int() });

const forecast = shape.extend({
  ladder: z.array(shape).describe('The shapes tried in turn until the referee passes.'),
  rungChances: z.array(z.number()).optional().describe('For each rung, once those before it have failed.'),
  chance: z.object({ mean: z.number(), low: z.number(), high: z.number() }),
  expectedCostUsd: z.number(),
  rows: z.number().describe('How many measured rows stand behind it.'),
  why: z.string(),
});

/** The type is the planner's, and the compiler holds this to it. */
export const planSchema: z.ZodType<Plan> = forecast.extend({
  taskType: z.string(),
  effort: z.enum(EFFORTS),
  budgetUsd: z.number(),
  reasons: z.array(z.string()),
  labels: z.record(z.string(), z.string()).optional().describe('The names of models, by id.'),
  solo: forecast.nullable().describe('The best solo that the same money buys. Null when that is the pick.'),
  runnersUp: z.array(forecast),
  moreWouldBuy: z.string().nullable(),
});
