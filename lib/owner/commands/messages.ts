import { desc, eq, inArray } from 'drizzle-orm';
import type { z } from 'zod';
import { refused } from '@/lib/core/problem';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { runs } from '@/lib/db/schema/teams';
import type { Block } from '@/lib/model/types';
import { attachmentsSchema, readAttachments } from '@/lib/owner/attachments';
import { action } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { handle, ofRun, oneOf, required } from '@/lib/owner/fields';
import { openNextRun } from '@/lib/owner/next-run';
import { requireSighted } from '@/lib/owner/runs/blind-trial';
import { showRun } from '@/lib/owner/runs/show';
import { awaitHiring } from '@/lib/owner/runs/waiting';
import { runSchema } from '@/lib/owner/views/run';
import { mustFinish } from '@/lib/supervisor/delivery/hooks';
import { noSuchRun } from '@/lib/supervisor/state/load';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { isInRun, openAssignmentOf } from '@/lib/supervisor/team/hierarchy';
import { send } from '@/lib/supervisor/team/messages';
import { enclose } from '@/lib/supervisor/turn/attachments';

const NOT_BEGUN = 'This run has not begun, so it has no members. Approve its plan card first.';
const WOULD_MARK =
  'A message could mark one side of the blind trial. Send it once you have judged, or stop the run.';

const messageSchema = ofRun.extend({
  handle,
  text: required('message', 'say what the agent should do'),
  kind: oneOf('kind', ['directive', 'note']).default('directive'),
  attachments: attachmentsSchema,
});
type Message = z.output<typeof messageSchema>;

/** A team has one run at a time, so a message by way of an older one goes to the newest. */
async function newestRunOfTeam({ db }: Context, runId: string): Promise<string> {
  const team = db.select({ id: runs.teamId }).from(runs).where(eq(runs.id, runId));
  const [newest] = await db
    .select({ id: runs.id })
    .from(runs)
    .where(inArray(runs.teamId, team))
    .orderBy(desc(runs.createdAt))
    .limit(1);
  if (!newest) throw noSuchRun(runId);
  return newest.id;
}

/** While a pattern is open, only the pattern gives its members a turn. */
function noteIfQueued(state: RunState, agent: Agent): void {
  const pattern = openAssignmentOf(state, agent)?.brief.shape.pattern;
  if (!pattern || agent.status !== 'idle') return;
  const text = `Queued: @${agent.handle} is idle under the ${pattern} pattern, and reads this at its next turn or once that has ended.`;
  state.log(HEADCOUNT, OWNER, 'note', text);
}

/** False for a directive that comes after the run has ended, which needs a run of its own. */
function deliver(state: RunState, { handle, kind, text }: Message, attached: Block[]): boolean {
  const { run } = state;
  if (state.agents.size === 0 && !run.endedAt && !run.approvedAt) throw refused(NOT_BEGUN);
  const agent = state.agent(handle);
  if (kind === 'directive') {
    if (run.endedAt) return false;
    if (state.chores.find(({ errand }) => mustFinish(errand)))
      throw refused('The result is being delivered. Send this again in a moment.');
    if (!isInRun(state, agent))
      throw refused(
        `The team is on a job for @${run.head} alone (${run.id}). Send this when that has ended, or stop it.`,
      );
  }
  send(state, OWNER, agent, kind, text);
  enclose(state, agent, attached);
  if (kind === 'directive') noteIfQueued(state, agent);
  return true;
}

export const messageCommands = {
  send: action({
    about:
      'Sends an agent a message. After its run has ended, a directive opens a new run with a plan card, and that is returned.',
    input: messageSchema,
    result: runSchema,
    async run(context, message) {
      const { handle, text } = message;
      const attached = await readAttachments(message.attachments);
      const runId = await newestRunOfTeam(context, message.runId);
      await awaitHiring(context, runId, handle);
      await requireSighted(context, runId, WOULD_MARK);
      const isDelivered = await context.changes.change(runId, (state) => deliver(state, message, attached));
      return showRun(
        context,
        isDelivered ? runId : await openNextRun(context, runId, handle, text, attached),
      );
    },
  }),
};
