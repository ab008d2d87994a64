import { z } from 'zod';
import { storable } from '@/lib/core/text';
import { PATTERNS } from '@/lib/core/words';

// The parts that commands' inputs are made of. Each error names its field and the cure.

const MAX_TEXT = 100_000;
const MAX_USD = 100_000;

export const text = (name: string) =>
  z
    .string(`The ${name} must be text.`)
    .max(MAX_TEXT, `The ${name} is over ${MAX_TEXT} characters: shorten it.`);

export const required = (name: string, cure: string) =>
  text(name).refine((value) => value.trim() !== '', `The ${name} is empty: ${cure}.`);

/** Forms and flags send numbers as text, so both are taken. */
const numeric = (error: string) =>
  z
    .union(
      [
        z.number(),
        z
          .string()
          .trim()
          .regex(/^\$?(\d+\.?\d*|\.\d+)$/, error),
      ],
      error,
    )
    .transform((value) => Number(String(value).replace('$', '')));

export const usd = (name: string) => {
  const error = `The ${name} must be an amount of dollars above zero, such as 2 or 0.50.`;
  return numeric(error).pipe(
    z.number(error).min(1e-6, error).max(MAX_USD, `The ${name} is over the limit of $${MAX_USD}.`),
  );
};

const WIDTH_ERROR = 'The width must be a whole number of agents, 1 or more.';
export const oneOf = <const Values extends readonly string[]>(name: string, values: Values) =>
  z.enum(values, `The ${name} must be one of: ${values.join(', ')}.`);

export const steering = z.strictObject({
  pattern: oneOf('pattern', PATTERNS).optional(),
  model: required('model', 'name one from the catalog').optional(),
  width: numeric(WIDTH_ERROR).pipe(z.int(WIDTH_ERROR).min(1, WIDTH_ERROR)).optional(),
  budgetUsd: usd('budget').optional(),
});

export const address = (name: string) =>
  z.url({ protocol: /^https?$/, error: `The ${name} starts with http:// or https://.` });

const KEY_ERROR = 'Paste the key alone, with no spaces.';
/** It goes into a header. Empty leaves a saved one as it is. */
export const optionalKey = z
  .string()
  .trim()
  .regex(/^[!-~]*$/, KEY_ERROR)
  .optional();
export const key = optionalKey.unwrap().min(1, KEY_ERROR);

export const hires = oneOf('hires setting', ['ask', 'auto']);
export const globs = z.array(required('glob', 'give a pattern such as tests/**')).max(100);
export const handle = z
  .string()
  .trim()
  .transform((value) => storable(value).replace(/^@/, '').toLowerCase());
export const id = z
  .string('An id must be text.')
  .max(200, 'An id is at most 200 characters.')
  .transform(storable);
export const cursor = z.int32().min(0);

const LIMIT_ERROR = 'The limit must be a whole number from 1 to 1000.';
export const limit = numeric(LIMIT_ERROR)
  .pipe(z.int(LIMIT_ERROR).min(1, LIMIT_ERROR).max(1000, LIMIT_ERROR))
  .default(100);

/** For an answer to a merge card. Left out, the commit is as the card shows it. */
export const commitChoice = {
  message: required('commit message', 'write one, or leave it out').optional(),
  keepCommits: z.boolean().optional(),
};

export const nothing = z.object({});
export const ofRun = z.object({ runId: id });
export const ofCard = z.object({ cardId: id });
export const ofTeam = z.object({ teamId: id });
