import { z } from 'zod';
import { notFound, refused } from '@/lib/core/problem';
import { query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { handle, ofRun } from '@/lib/owner/fields';
import { requireSighted } from '@/lib/owner/runs/blind-trial';
import { awaitChore } from '@/lib/owner/runs/waiting';
import { leftOutIn } from '@/lib/supervisor/strays/record';
import type { Part } from '@/lib/workspace/strays/archive';

const MOST_MEGABYTES = 100;

/** What a run's members, or one of them, have made that the owner's branch lacks. */
async function undelivered(context: Context, runId: string, only?: string) {
  await requireSighted(context, runId);
  await awaitChore(context, runId, 'save');
  const { run, members, leftOut } = await context.changes.read(runId, (state) => {
    const wanted = only === undefined ? null : state.agent(only);
    const seats = state.seats.filter(({ agentId }) => !wanted || agentId === wanted.id);
    const members = seats.map(({ agentId, strays }) => {
      const agent = state.agents.get(agentId);
      // One who has gone on to another run has that run's work in hand.
      return { handle: agent.handle, commit: agent.runId === runId ? agent.commit : strays?.saved };
    });
    const leftOut = leftOutIn(state).filter(({ handle }) => !wanted || handle === wanted.handle);
    return { run: { ...state.run }, members, leftOut };
  });

  const files = context.workspace.team(run.teamId);
  const forks = new Map<string, string | null>();
  for (const commit of new Set(members.flatMap(({ commit }) => commit ?? []))) {
    // Where files are held out, members share no history with the merge.
    const merged = run.mergedAs && (await files.forkOf(run.mergedAs, commit));
    forks.set(commit, merged || (run.start && (await files.forkOf(run.start, commit))));
  }
  const work = members.flatMap(({ handle, commit }) => {
    const since = commit && forks.get(commit);
    return commit && since && since !== commit ? [{ handle, commit, since }] : [];
  });
  return { files, work, leftOut };
}

export const downloadCommands = {
  undelivered: query({
    about: 'The files that a run’s members made outside their commits, and which of them have unmerged work.',
    input: ofRun,
    run: async (context, { runId }) => {
      const { work, leftOut } = await undelivered(context, runId);
      return { leftOut, unmerged: work.map(({ handle }) => handle) };
    },
  }),

  download: query({
    about: 'Unmerged work and files that are in no commit, of one member or of all, as a .tar.gz in base64.',
    input: ofRun.extend({ handle: handle.optional() }),
    result: z.object({ name: z.string(), base64: z.string() }),
    run: async (context, { runId, handle }) => {
      const { files, work, leftOut } = await undelivered(context, runId, handle);
      const parts: Part[] = work.map(({ handle, ...range }) => ({ folder: `${handle}/work`, ...range }));
      const counts = new Map<string, number>();
      for (const { handle, commit } of leftOut.toReversed()) {
        if (!commit) continue;
        const earlier = counts.get(handle) ?? 0;
        counts.set(handle, earlier + 1);
        parts.push({ folder: `${handle}/left-out${earlier > 0 ? `-earlier-${earlier}` : ''}`, commit });
      }
      if (parts.length === 0)
        throw notFound(
          `${handle ? `@${handle}` : 'This run'} has no unmerged work, and no files outside a commit.`,
        );

      const content = await files.strays.archive(parts, MOST_MEGABYTES * 1e6);
      if (!content)
        throw refused(
          `A download holds ${MOST_MEGABYTES} MB at most. Name one member, or copy its work with \`headcount checkout\`.`,
        );
      const name = [runId, handle]
        .filter(Boolean)
        .join('-')
        .replace(/[^\w.-]/g, '_');
      return { name: `${name}.tar.gz`, base64: content.toString('base64') };
    },
  }),
};
