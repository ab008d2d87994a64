import path from 'node:path';
import { z } from 'zod';
import { action } from '@/lib/owner/command';
import { required } from '@/lib/owner/fields';

export const upkeepCommands = {
  backup: action({
    about: 'Writes a backup, which holds keys, to a new file on the server’s own disk. Runs go on meanwhile.',
    input: z.object({
      file: required('file', 'name one that does not exist yet').refine(
        (file) => path.isAbsolute(file) && !file.includes('\0'),
        'The file must be a full path, which starts with "/".',
      ),
    }),
    run: async (context, { file }) => (await import('@/lib/upkeep/backup')).backUp(context, file),
  }),
};
