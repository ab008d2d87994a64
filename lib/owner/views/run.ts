import { z } from 'zod';
import type { PatternName } from '@/lib/core/words';
import { CARES } from '@/lib/core/words';
import { hires } from '@/lib/owner/fields';
import type { Delivery } from '@/lib/supervisor/delivery/types';
import type { Board } from '@/lib/supervisor/pattern';
import type { Check } from '@/lib/verify/types';
import { cardSchema } from './card';
import { openObject, time } from './parts';
import { patternSchema, planSchema } from './plan';

export const agentSchema = z.object({
  handle: z.string(),
  manager: z.string().nullable(),
  role: z.string(),
  model: z.string(),
  status: z.enum(['working', 'idle', 'waiting', 'held']),
  activity: z.string().describe('What it is doing or waiting for, in a few words.'),
  spentUsd: z.number().describe('In this run or, in a team, over its life.'),
  messageCount: z.int().describe('Grows whenever its transcript does.'),
});

export const lineSchema = z.object({
  seq: z.int().describe('Counts up from 1 within a run, with no gaps.'),
  from: z.string(),
  to: z.string(),
  kind: z.enum(['started', 'directive', 'note', 'finished', 'stopped', 'failed']),
  text: z.string(),
  at: time,
});

export const runSummarySchema = z.object({
  id: z.string(),
  teamId: z.string(),
  need: z.string(),
  project: z.string().nullable(),
  status: z.enum(['running', 'waiting', 'held', 'done', 'failed', 'stopped']),
  outcome: z.enum(['pass', 'fail', 'unverified']).nullable(),
  pattern: patternSchema,
  model: z.string(),
  capUsd: z.number(),
  spentUsd: z.number(),
  demo: z.boolean().describe('Scripted, with no real model and no real money.'),
  createdAt: time,
  endedAt: time.nullable(),
});

const check = openObject<Check>(
  'One run of the referee: its `result` (pass, fail or broken), `output` and `tests`.',
).nullable();

const verdict = z
  .object({ result: z.enum(['pass', 'fail', 'unproven', 'checks-changed']), reason: z.string() })
  .nullable()
  .describe('What the two runs amount to, and why in a sentence. Null until the work has been checked.');

export const runSchema = runSummarySchema.extend({
  version: z.int().describe('Grows with every change, so that a late view need never replace a newer one.'),
  care: z.enum(CARES),
  notes: z.string(),
  plan: planSchema,
  hires,
  reservedUsd: z.number().describe('Calls in flight, wrap-up calls kept back and leases set aside.'),
  assumedUsd: z.number().describe('The part of `spentUsd` whose true cost is unknown, charged as reserved.'),
  wrappingUp: z.boolean(),
  blind: z
    .boolean()
    .describe('A trial’s members and their Traffic are left out until the owner has judged it.'),
  chores: z.array(z.string()).describe('What Headcount itself is doing, such as running the referee.'),
  referee: z
    .object({ command: z.string(), digest: z.string(), before: check, after: check, verdict })
    .nullable(),
  report: z.string().nullable().describe('The top agent’s last word, or why the run failed.'),
  commit: z.string().nullable().describe('The result, when the run changed any file.'),
  mergedAs: z.string().nullable(),
  delivery: openObject<Delivery>('What has become of the result, beyond its merge.').nullable(),
  canOfferMerge: z.boolean(),
  canGiveVerdict: z.boolean(),
  agents: z.array(agentSchema),
  traffic: z.array(lineSchema).describe('The lines after the `afterSeq` that was asked for.'),
  cards: z.array(cardSchema).describe('Open cards first, the most urgent at the top.'),
  boards: z.array(
    openObject<Board & { head: string; pattern: PatternName }>('How a pattern’s protocol stands.'),
  ),
});

export type AgentView = z.infer<typeof agentSchema>;
export type TrafficLine = z.infer<typeof lineSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type RunView = z.infer<typeof runSchema>;
