import { z } from 'zod';
import { storable } from '@/lib/core/text';
import { CARES, PATTERNS } from '@/lib/core/words';
import { modelSchema } from '@/lib/model/catalog';

const MAX_TEXT = 100_000;
const MAX_USD = 100_000;

const text = (name: string) =>
  z
    .string(`The ${name} must be text.`)
    .max(MAX_TEXT, `The ${name} is over ${MAX_TEXT} characters: shorten it.`);

const required = (name: string, cure: string) =>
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

const usd = (name: string) => {
  const error = `The ${name} must be an amount of dollars above zero, such as 2 or 0.50.`;
  return numeric(error).pipe(
    z.number(error).min(1e-6, error).max(MAX_USD, `The ${name} is over the limit of $${MAX_USD}.`),
  );
};

const WIDTH_ERROR = 'The width must be a whole number of agents, 1 or more.';
const oneOf = <const Values extends readonly string[]>(name: string, values: Values) =>
  z.enum(values, `The ${name} must be one of: ${values.join(', ')}.`);

const steering = z.strictObject({
  pattern: oneOf('pattern', PATTERNS).optional(),
  model: required('model', 'name one from the catalog').optional(),
  width: numeric(WIDTH_ERROR).pipe(z.int(WIDTH_ERROR).min(1, WIDTH_ERROR)).optional(),
  budgetUsd: usd('budget').optional(),
});

const hires = oneOf('hires setting', ['ask', 'auto']);
const globs = z.array(required('glob', 'give a pattern such as tests/**')).max(100);
const handle = z
  .string()
  .trim()
  .transform((value) => storable(value).replace(/^@/, '').toLowerCase());
const id = z.string('An id must be text.').max(200, 'An id is at most 200 characters.').transform(storable);
const cursor = z.int().min(0);
const nothing = z.object({});
const ofRun = z.object({ runId: id });
const ofCard = z.object({ cardId: id });
const ofTeam = z.object({ teamId: id });

const need = z.object({
  need: required('need', 'say what you want done'),
  care: oneOf('care', CARES).default('medium'),
  notes: text('notes').default(''),
  /** A saved project, or the absolute path of a repository. With neither, an empty scratch checkout. */
  projectId: id.optional(),
  repo: z.string().optional(),
  taskType: required('task type', 'name one, such as bug-fix').max(100).optional(),
  /** These three fall back on the project's. An empty referee or set-up means none. */
  referee: text('referee').optional(),
  setup: text('set-up command').optional(),
  protect: globs.optional(),
  /** The referee's files that no agent may see. */
  holdout: globs.default([]),
  /** What a market's judge decides by, when there is no command to run. */
  judge: required('judge’s criteria', 'say what makes one entry better than another').optional(),
  hires: hires.default('ask'),
  pins: steering.default({}),
  seeds: steering.default({}),
});

/** The input of every owner command. Pages, the HTTP API and the CLI all pass through these. */
export const inputs = {
  settings: nothing,
  setKey: z.object({
    key: z
      .string()
      .trim()
      .regex(/^[!-~]+$/, 'Paste the key alone, with no spaces.')
      .nullable(),
  }),
  saveModel: z.object({ model: modelSchema, apiKey: z.string().trim().optional() }),
  removeModel: z.object({ id: z.string() }),
  setCareValues: z.record(z.enum(CARES), usd('value of a success')),

  projects: nothing,
  saveProject: z.object({
    id: id.optional(),
    name: text('name').optional(),
    path: required('repository path', 'give the folder of a git repository'),
    setup: text('set-up command').default(''),
    referee: text('referee').default(''),
    protect: globs.default([]),
  }),
  removeProject: z.object({ id }),

  estimate: need,
  plan: need,
  submit: need,
  startDemo: nothing,

  runs: z.object({
    limit: z.int().min(1).max(1000).default(100),
    ids: z.array(id).max(1000).optional(),
    before: id.optional(),
  }),
  run: ofRun.extend({ afterSeq: cursor.default(0) }),
  transcript: ofRun.extend({ handle, afterSeq: cursor.default(0) }),
  diff: ofRun.extend({ handle: handle.optional() }),
  closingReport: ofRun,

  cards: nothing,
  approve: ofCard.extend({ amountUsd: usd('amount').optional(), answer: text('answer').optional() }),
  deny: ofCard.extend({ reason: text('reason').optional() }),
  replan: ofCard.extend({ pins: steering }),

  send: ofRun.extend({
    handle,
    text: required('message', 'say what the agent should do'),
    kind: oneOf('kind', ['directive', 'note']).default('directive'),
  }),
  stop: ofRun.extend({ handle: handle.optional() }),
  wrapUp: ofRun,
  resume: ofRun.extend({ addUsd: usd('amount to add').optional() }),
  verdict: ofRun.extend({ verdict: oneOf('verdict', ['pass', 'fail']) }),
  offerMerge: ofRun,

  teams: nothing,
  team: ofTeam,
  setHires: ofTeam.extend({ hires }),

  payoff: z.object({ taskType: z.string().optional() }),
  importPayoff: z.object({ csvBase64: z.string(), preview: z.boolean().default(false) }),
  exportPayoff: nothing,
  replayPayoff: z.object({
    taskType: z.string(),
    care: oneOf('care', CARES).default('high'),
    referee: z.boolean().default(true),
  }),
};
