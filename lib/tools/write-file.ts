import { z } from 'zod';
import { defineTool } from '@/lib/supervisor/tool';
import { WRITERS } from './kits';

export const writeFile = defineTool({
  name: 'write_file',
  kits: WRITERS,
  effect: 'writes',
  input: z.object({ path: z.string(), content: z.string() }),
  activity: ({ path }) => `Writing ${path}`,
  async run({ path, content }, context) {
    await (await context.checkout()).writeFile(path, content);
    return `Wrote ${path}.`;
  },
});
