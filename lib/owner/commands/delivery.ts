import { refused } from '@/lib/core/problem';
import { action } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { ofRun } from '@/lib/owner/fields';
import { awaitChore, findCard, showRun } from '@/lib/owner/show-run';
import { canOfferMerge, offerResult } from '@/lib/supervisor/delivery/hooks';
import type { Card } from '@/lib/supervisor/records';

/** After any approval: waits for what it set going outside Headcount, and says if that could not be done. */
export async function awaitDelivery(context: Context, { id, runId, detail }: Card): Promise<void> {
  if (detail.kind !== 'merge') return;
  await awaitChore(context, runId, 'merge');
  const { problem } = await findCard(context, id);
  if (problem) throw refused(problem);
}

export const deliveryCommands = {
  offerMerge: action({
    about: 'Raises a merge card for the saved work of a run that ended without merging it.',
    input: ofRun,
    run: async (context, { runId }) => {
      await context.changes.change(runId, (state) => {
        if (!canOfferMerge(state))
          throw refused(state.run.veto ?? 'This run has no saved work that is waiting to be offered.');
        offerResult(state);
      });
      await awaitChore(context, runId, 'offer');
      return showRun(context, runId);
    },
  }),
};
