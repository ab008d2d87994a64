import { z } from 'zod';
import { storable } from '@/lib/core/text';

// What each role is asked to end its report with. `prompts/patterns/crew` shows them the same forms.

const text = z.string().trim().min(1).max(20_000).transform(storable);
const optional = z.string().trim().max(20_000).transform(storable).default('');
const list = <Item extends z.ZodType>(item: Item, most: number) => z.array(item).max(most).default([]);

/** Takes `Changes required` and `changes_required` for `CHANGES-REQUIRED`. */
function choice<const Words extends readonly string[]>(...words: Words) {
  const plain = (word: unknown) =>
    typeof word === 'string' && word.trim().toLowerCase().replace(/[ _]/g, '-');
  return z.preprocess((said) => words.find((word) => plain(word) === plain(said)), z.enum(words));
}

/** Lines of a file, as `path:12` or `path:12-14`, or a command. `quote` must be found in what they show. */
const receipt = z.preprocess(
  (said) => (typeof said === 'string' ? { at: said } : said),
  z
    .object({ at: optional, command: optional, quote: optional })
    .refine(({ at, command }) => at || command, 'A receipt needs `at` or `command`'),
);

export const auditForm = z.object({
  finding: choice('actionable', 'stale', 'as-designed', 'already-ruled'),
  radius: choice('question', 'one-file', 'live', 'unknown').catch('unknown'),
  file: optional,
  summary: text,
  facts: list(z.object({ text, receipts: z.array(receipt).min(1).max(3) }), 12),
  options: list(z.object({ text, odds: z.number().min(0).max(1) }), 6),
  risk: text,
});

export const sliceForm = z.object({
  title: text,
  spec: text,
  proof: text,
  rollback: text,
  testsBy: choice('author', 'lead').catch('author'),
});

export const specForm = z.object({ slices: z.array(sliceForm).min(1).max(8) });

export const buildForm = z.object({
  claims: list(text, 3),
  calls: z.array(z.object({ text, blocker: z.boolean().default(false) })).max(12),
  dispute: optional,
});

export const testsForm = z.object({ command: text });

const finding = z.object({
  severity: choice('BLOCKER', 'HIGH', 'MEDIUM', 'LOW', 'POLISH'),
  lane: choice('code', 'tests', 'spec'),
  scenario: text,
  receipts: z.array(receipt).min(1).max(3),
  evidence: optional,
});

const mutation = z.object({ path: text, find: z.string().min(1), replace: z.string(), defence: text });

export const reviewForm = z.object({
  commit: z.string().trim().toLowerCase().min(7),
  verdict: choice('APPROVE', 'APPROVE-WITH-MINORS', 'CHANGES-REQUIRED'),
  findings: list(finding, 12),
  rulings: list(z.object({ call: z.coerce.number(), ruling: choice('accept', 'reject'), reason: text }), 12),
  mutations: list(mutation, 24),
});

export type Receipt = z.output<typeof receipt>;
export type Audit = z.output<typeof auditForm>;
export type SliceSpec = z.output<typeof sliceForm>;
export type Build = z.output<typeof buildForm>;
export type ReviewFinding = z.output<typeof finding>;
export type Mutation = z.output<typeof mutation>;
export type Review = z.output<typeof reviewForm>;
