import { z } from 'zod';
import { badInput } from '@/lib/core/problem';
import defaults from './catalog.json';
import type { Model } from './types';

const price = z
  .number('A price is a number of dollars per million tokens.')
  .min(0, 'A price cannot be negative.')
  .max(10_000, 'A price is in dollars per million tokens, and at most 10,000.');

const tokens = z
  .int('A token count is a whole number.')
  .positive('A token count is at least 1.')
  .max(100_000_000, 'A token count is at most 100 million.');

export const modelSchema = z
  .object({
    id: z
      .string()
      .trim()
      .regex(/^\S{1,200}$/, 'A model id is the name its server knows it by, with no spaces.'),
    label: z.string().trim().min(1, 'Give the model a label.').max(80, 'A label is at most 80 characters.'),
    prices: z.object({
      input: price,
      output: price,
      cacheWrite5m: price,
      cacheWrite1h: price,
      cacheRead: price,
    }),
    longPrompt: z
      .object({
        overTokens: tokens,
        multiplier: z.number().min(1, 'A long prompt cannot cost less than a short one.').max(100),
      })
      .optional(),
    contextTokens: tokens,
    maxOutputTokens: tokens,
    checkedOn: z.iso.date('Write the day the prices were checked as YYYY-MM-DD.'),
    baseUrl: z
      .url({ protocol: /^https?$/, error: 'A server address starts with http:// or https://.' })
      .optional(),
  })
  .refine((model) => model.baseUrl !== undefined || Object.values(model.prices).every((rate) => rate > 0), {
    path: ['prices'],
    error:
      'A price of zero would hide spend from the cap. Only a model with its own server address can be free.',
  }) satisfies z.ZodType<Model>;

export const DEFAULT_CATALOG: Model[] = defaults;

/** A model without a price does not run. */
export function findModel(catalog: readonly Model[], id: string): Model {
  const model = catalog.find((candidate) => candidate.id === id);
  if (model) return model;
  const known = catalog.map((candidate) => candidate.id).join(', ');
  throw badInput(`Unknown model "${id}". Choose one of ${known}, or add it with its prices under Settings.`);
}
