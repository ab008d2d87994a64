import { z } from 'zod';
import { defineTool } from '@/lib/supervisor/tool';
import { WITH_CHECKOUT } from './kits';

export const writeFile = defineTool({
  name: 'write_file',
  kits: WITH_CHECKOUT,
  effect: 'writes',
  input: z.object({ path: z.string(), content: z.string() }),
  activity: ({ path }) => `Writing ${path}`,
  async run({ path, content }, context) {
    await (await context.checkout()).writeFile(path, content);
    return `Wrote ${path}.`;
  },
});
