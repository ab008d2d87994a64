import { z } from 'zod';
import { hires } from '@/lib/owner/fields';
import { time } from './parts';
import { agentSchema, runSummarySchema } from './run';

export const teamSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  project: z.string().nullable(),
  hires,
  allowedHosts: z.array(z.string()),
  memberCount: z.int(),
  spentUsd: z.number(),
  demo: z.boolean(),
  lastRunId: z.string().describe('Directives to any member go through this run.'),
  createdAt: time,
});

export const teamSchema = teamSummarySchema.extend({
  members: z.array(agentSchema.extend({ lastReport: z.string().nullable() })),
  runs: z.array(runSummarySchema),
});

export type Hires = z.infer<typeof hires>;
export type TeamSummary = z.infer<typeof teamSummarySchema>;
export type TeamView = z.infer<typeof teamSchema>;
