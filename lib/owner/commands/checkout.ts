import path from 'node:path';
import { notFound, refused } from '@/lib/core/problem';
import { action } from '@/lib/owner/command';
import { handle, ofRun, required } from '@/lib/owner/fields';
import { requireSighted } from '@/lib/owner/runs/blind-trial';
import { showRun } from '@/lib/owner/runs/show';
import { awaitChore } from '@/lib/owner/runs/waiting';
import { runSchema } from '@/lib/owner/views/run';
import { noteCopy } from '@/lib/supervisor/delivery/fate';
import {
  giveToAgent,
  offerAgain,
  presentOffer,
  withOwnersCommits,
} from '@/lib/supervisor/delivery/hand-back';

const folder = required('folder', 'give its path')
  .refine((dir) => path.isAbsolute(dir) && !dir.includes('\0'), 'Give the folder as an absolute path.')
  .transform((dir) => path.resolve(dir));

export const checkoutCommands = {
  checkout: action({
    about: 'Makes the owner an editable copy of a run’s result, or of one agent’s work.',
    input: ofRun.extend({ handle: handle.optional(), to: folder.optional() }),
    run: async (context, { runId, to, ...input }) => {
      const { changes, workspace } = context;
      await requireSighted(context, runId);
      const { teamId, offered, agent, copies } = await changes.read(runId, (state) => {
        const offered = input.handle === undefined ? presentOffer(state)?.commit : undefined;
        if (state.agents.size === 0)
          throw refused('This run has not begun, so there is nothing to copy yet.');
        const agent = { ...state.agent(input.handle ?? state.run.head) };
        return { teamId: state.team.id, offered, agent, copies: state.run.delivery?.copies };
      });
      const files = workspace.team(teamId);
      const inHand = !offered && agent.unsaved ? await files.existingCheckout(agent.id) : null;
      const commit = offered ?? (await inHand?.save('Save the work in hand')) ?? agent.commit;
      const handle = offered ? null : agent.handle;

      const dir = await files.makeCopy(commit, { name: [runId, handle].filter(Boolean).join('-'), to });
      const earlier = to ? undefined : copies?.find((each) => each.path === dir);
      const copy = earlier ?? { path: dir, handle, commit };
      await changes.change(runId, (state) => noteCopy(state, copy));
      return { ...copy, runId };
    },
  }),

  handBack: action({
    about: 'Brings in the commits of the owner’s copy, reruns the referee and raises a fresh merge card.',
    input: ofRun.extend({ from: folder.optional() }),
    result: runSchema,
    run: async (context, { runId, from }) => {
      const { changes, workspace } = context;
      const { team, head, copy, offer } = await changes.read(runId, (state) => ({
        team: state.team,
        head: state.run.head,
        copy: state.run.delivery?.copies?.findLast((each) => !from || each.path === from),
        offer: presentOffer(state),
      }));
      if (!copy)
        throw notFound(
          `This run has no copy${from ? ` in ${from}` : ''}. Make one with \`headcount checkout ${runId}\`.`,
        );
      if (offer && !team.repository)
        throw refused('This run has no repository to merge into, so your copy is the result. Keep it.');

      const files = workspace.team(team.id);
      const theirs = await files.takeCopy(copy.path, copy.commit);
      if (theirs === copy.commit)
        throw refused(`${copy.path} has no new commits. Commit your changes there, and hand it back again.`);
      const taken = { ...copy, commit: theirs };
      const commit = offer ? await withOwnersCommits(files, offer, copy, theirs) : theirs;
      await changes.change(runId, (state) => {
        if (offer) offerAgain(state, offer, commit, taken);
        else if (copy.handle) giveToAgent(state, copy.handle, taken);
        else
          throw refused(`@${head} is at work on the result again. Hand your copy back once the run waits.`);
      });
      await awaitChore(context, runId, 'offer');
      return showRun(context, runId);
    },
  }),
};
