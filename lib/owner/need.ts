import { z } from 'zod';
import { CARES } from '@/lib/core/words';
import { attachmentsSchema } from './attachments';
import { globs, hires, id, oneOf, required, steering, text } from './fields';

export const needSchema = z.object({
  need: required('need', 'say what you want done'),
  care: oneOf('care', CARES).default('medium'),
  notes: text('notes').default(''),
  /** A saved project, or the absolute path of a repository. With neither, an empty scratch checkout. */
  projectId: id.optional(),
  repo: z.string().optional(),
  /** The branch, tag or commit to start from. */
  base: required('base', 'name a branch, a tag or a commit').max(300).optional(),
  taskType: required('task type', 'name one, such as bugfix').max(100).optional(),
  /** These three fall back on the project's. An empty referee or set-up means none. */
  referee: text('referee').optional(),
  setup: text('set-up command').optional(),
  protect: globs.optional(),
  /** The referee's files that no agent may see. */
  holdout: globs.default([]),
  /** What a market's judge decides by, when there is no command to run. */
  judge: required('judge’s criteria', 'say what makes one entry better than another').optional(),
  /** Screenshots, logs and PDFs. */
  attachments: attachmentsSchema,
  /** Agents may read any public host in this run, with no card. */
  anyHost: z.boolean().default(false),
  hires: hires.default('ask'),
  pins: steering.default({}),
  seeds: steering.default({}),
});

export type Need = z.output<typeof needSchema>;
