import { and, eq } from 'drizzle-orm';
import { messages } from '@/lib/db/schema/teams';
import { targetOf } from '@/lib/supervisor/delivery/target';
import type { JobContext } from '@/lib/supervisor/pattern';
import { asText } from '@/lib/supervisor/turn/conversation';
import type { ChoreWork } from './context';
import { runReferee, tryBaseline, unlessBroken, verifierOf } from './referee';

/** Runs a pattern's slow work, so that the pattern itself can stay a pure reducer. */
export const runJob: ChoreWork<'job'> = async (context, { assignmentId, job, input }) => {
  const { services, files, team, run, read } = context;
  const { brief, referee } = await read((state) => state.assignments.get(assignmentId));
  const work = services.patterns[brief.shape.pattern].jobs?.[job];
  if (!work) throw new Error(`The ${brief.shape.pattern} pattern has no job called ${job}`);

  const tools: JobContext = {
    db: services.db,
    files,
    provider: await services.providerFor(team),
    sandbox: services.workspace.sandbox,
    brief,
    referee,
    runId: run.id,
    repository: team.repository,
    tip: () => files.importBase(targetOf(context)),
    folder: (await services.environmentFor(team, run)).folder ?? '.',
    baseline: (referee, base) => tryBaseline(context, referee, base),
    check: (referee, base, commit, before) => runReferee(context, referee, { base, commit, before }),
    run: async (referee, commit) =>
      unlessBroken(await (await verifierOf(context, referee)).run(referee, commit)),
    async seenBy(handle) {
      const { id } = await read((state) => state.agent(handle));
      const told = await services.db
        .select()
        .from(messages)
        .where(and(eq(messages.agentId, id), eq(messages.role, 'user')))
        .orderBy(messages.seq);
      return told.flatMap(({ content }) => content.flatMap(asText)).join('\n');
    },
  };
  const output = await work(input as never, tools);
  return (state) =>
    void state.agenda.push({ do: 'tell', assignmentId, event: { type: 'done', job, input, output } });
};
