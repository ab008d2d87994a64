import type { CardStrays } from '@/lib/supervisor/strays/types';
import { describeCaches, describeLeftOut, describeSuspects, hasFiles } from '@/lib/supervisor/strays/wording';
import { indent, lines, paragraphs } from './layout';

export const describeStrays = (
  { suspects = [], replies = [], leftOut = [] }: CardStrays,
  runId: string,
): string =>
  paragraphs(
    suspects.length > 0 &&
      lines(
        'In the commit, and probably should not be:',
        indent(
          lines(
            ...describeSuspects(suspects),
            ...replies.map(({ handle, text }) => `@${handle} says: ${text}`),
          ),
        ),
      ),
    ...leftOut
      .filter(hasFiles)
      .map((each) =>
        lines(`Not in the commit, from @${each.handle}:`, indent(lines(...describeLeftOut(each)))),
      ),
    describeCaches(leftOut),
    leftOut.some(({ commit }) => commit) && `Get the kept files with: headcount download ${runId}`,
  );
