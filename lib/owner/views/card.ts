import { z } from 'zod';
import type { CardDetail } from '@/lib/supervisor/cards/card-detail';
import { openObject, time } from './parts';

export const cardSchema = z.object({
  id: z.string(),
  runId: z.string(),
  need: z.string().describe('The start of its run’s need.'),
  project: z.string().nullable(),
  kind: z.enum([
    'plan',
    'hire',
    'budget',
    'question',
    'command',
    'host',
    'loop',
    'retry',
    'leave',
    'gate',
    'merge',
    'deploy',
  ]),
  status: z.enum(['open', 'approved', 'denied', 'withdrawn']),
  asker: z.string().nullable().describe('The agent that asks, if one does.'),
  title: z.string().describe('One sentence to decide on.'),
  recommendation: z.string(),
  amountUsd: z.number().nullable().describe('What approving grants. The owner may change it.'),
  detail: openObject<CardDetail>(
    'What the card shows, and an approval is bound to. Its fields depend on its `kind`.',
  ),
  problem: z
    .string()
    .nullable()
    .describe('Why the last approval could not be carried out, such as a merge conflict.'),
  answer: z.string().nullable().describe('The owner’s answer, or the reason for a denial.'),
  demo: z.boolean(),
  createdAt: time,
});

export type CardView = z.infer<typeof cardSchema>;
