import { z } from 'zod';
import { defineTool } from '@/lib/supervisor/tool';
import { WRITERS } from './kits';

export const editFile = defineTool({
  name: 'edit_file',
  kits: WRITERS,
  effect: 'writes',
  input: z.object({
    path: z.string(),
    old_text: z.string(),
    new_text: z.string(),
    replace_all: z.boolean().optional(),
  }),
  activity: ({ path }) => `Editing ${path}`,
  async run({ path, old_text: oldText, new_text: newText, replace_all: replaceAll }, context) {
    await (await context.checkout()).editFile(path, { oldText, newText, replaceAll });
    return `Edited ${path}.`;
  },
});
