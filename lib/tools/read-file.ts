import { z } from 'zod';
import { defineTool } from '@/lib/supervisor/tool';
import { WITH_CHECKOUT } from './kits';

export const readFile = defineTool({
  name: 'read_file',
  kits: WITH_CHECKOUT,
  effect: 'reads',
  input: z.object({ path: z.string(), offset: z.int().min(1).optional(), limit: z.int().min(1).optional() }),
  activity: ({ path }) => `Reading ${path}`,
  run: async ({ path, ...range }, context) => (await context.checkout()).readFile(path, range),
});
