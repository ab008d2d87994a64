import { z } from 'zod';
import { defineTool } from '@/lib/supervisor/tool';
import { WITH_CHECKOUT } from './kits';

export const search = defineTool({
  name: 'search',
  kits: WITH_CHECKOUT,
  effect: 'reads',
  input: z.object({
    pattern: z.string().min(1),
    path: z.string().optional(),
    glob: z.string().optional(),
    ignore_case: z.boolean().optional(),
  }),
  activity: ({ pattern }) => `Searching for ${pattern}`,
  run: async ({ ignore_case: ignoreCase, ...query }, context) =>
    (await context.checkout()).search({ ...query, ignoreCase }),
});
