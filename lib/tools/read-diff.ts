import { z } from 'zod';
import { clip } from '@/lib/core/text';
import { changesSince } from '@/lib/supervisor/run/diffs';
import { defineTool } from '@/lib/supervisor/tool';
import { handle } from './fields';
import { MANAGERS } from './kits';
import { workOf } from './workers';

const PATCH_LENGTH = 30_000;
const FILES_LISTED = 200;

export const readDiff = defineTool({
  name: 'read_diff',
  kits: MANAGERS,
  effect: 'reads',
  input: z.object({ handle }),
  activity: ({ handle }) => `Reading the work of @${handle}`,
  async run({ handle }, context) {
    const { commit } = await context.read((state, manager) => workOf(state, manager, handle));
    const { files, patch } = await changesSince(context.files, await context.save(), commit);
    if (files.length === 0) return `@${handle} has saved nothing that you do not have.`;
    const list = files
      .slice(0, FILES_LISTED)
      .map(({ path, added, removed }) => `${path} +${added} -${removed}`);
    return `${list.join('\n')}\n\n${clip(patch, PATCH_LENGTH)}`;
  },
});
