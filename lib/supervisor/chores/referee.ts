import { refused } from '@/lib/core/problem';
import { clip, oneLine } from '@/lib/core/text';
import { HEADCOUNT } from '@/lib/core/words';
import { close } from '@/lib/supervisor/assignments/closing';
import { startPattern, tellPattern } from '@/lib/supervisor/assignments/protocol';
import type { Assignment } from '@/lib/supervisor/state/records';
import { refuseReferee } from '@/lib/supervisor/team/hiring';
import type { Check, Referee } from '@/lib/workspace/types';
import { type ChoreContext, type ChoreWork, NeedsLeave } from './context';

const CAUSE_LENGTH = 4000;

type Refereed = Assignment & { referee: Referee };

export const refereedAssignment = (context: ChoreContext, id: string): Promise<Refereed> =>
  context.read((state) => {
    const { referee, ...assignment } = state.assignments.get(id);
    if (!referee) throw new Error(`Assignment ${id} has no referee`);
    return { ...assignment, referee };
  });

async function tryReferee(
  { services, chore, team, run, files, grip }: ChoreContext,
  { referee, base }: Pick<Refereed, 'referee' | 'base'>,
  commit: string,
): Promise<Check> {
  const environment = await services.environmentFor(team, run);
  if (!services.workspace.sandbox.works && !chore.permitted) {
    throw new NeedsLeave([environment.setup, referee.command].filter(Boolean).join('\n'));
  }
  return files.check({ referee, base, commit, environment, signal: grip.signal });
}

/** A broken environment says nothing of the work, so it holds the run and never counts as a failure. */
function unlessBroken(result: Check): Check {
  if (result.result === 'broken')
    throw refused(
      `The referee could not run. ${[...(result.missing ?? []), clip(result.output, CAUSE_LENGTH)].join('\n\n')}`,
    );
  return result;
}

export const runReferee: typeof tryReferee = async (...job) => unlessBroken(await tryReferee(...job));

/** Work done with files held out is first moved back onto the base, which has them. */
export async function checkWork(context: ChoreContext, assignment: Refereed, work: string): Promise<Check> {
  const { base, brief } = assignment;
  if (brief.base === base) return runReferee(context, assignment, work);
  const { files } = context;
  // The work may have its own version of a hidden file, which would conflict with the referee's.
  const hidden = (await files.diff(brief.base, base)).files.map(({ path }) => path);
  const rest = await files.trees.overlay(work, brief.base, hidden, 'Leave the hidden files alone');
  const move = { from: brief.base, work: rest, onto: base, message: oneLine(brief.task, 72) };
  return runReferee(context, assignment, await files.transplant(move));
}

/** Signs the referee and runs it once, before any work. */
export const baseline: ChoreWork<'baseline'> = async (context, { assignmentId }) => {
  const signing = await refereedAssignment(context, assignmentId);
  const { referee, base, brief } = signing;
  const tried = await tryReferee(context, signing, base);
  const isHire = signing.reportsTo !== null && signing.parentId === null;
  if (tried.result === 'broken' && isHire) {
    // If a command that cannot fail does run, the fault is in what the manager wrote.
    await runReferee(context, { base, referee: { command: 'true', protect: [] } }, base);
    const cause = clip(tried.output.trim(), CAUSE_LENGTH);
    return (state) => refuseReferee(state, state.assignments.get(assignmentId), cause);
  }
  const before = unlessBroken(tried);
  const digest = await context.files.refereeDigest(referee, base);
  return (state) => {
    const assignment = state.assignments.get(assignmentId);
    const signed = { command: referee.command, digest, before, hidden: brief.base !== base };
    state.assignments.edit(assignment, { brief: { ...brief, referee: signed } });
    const verb = before.result === 'pass' ? 'passes' : 'fails';
    state.log(HEADCOUNT, brief.head, 'note', `The referee, \`${referee.command}\`, ${verb} before the work.`);
    startPattern(state, assignment);
  };
};

export const check: ChoreWork<'check'> = async (context, { assignmentId, handle, commit }) => {
  const result = await checkWork(context, await refereedAssignment(context, assignmentId), commit);
  return (state) =>
    tellPattern(state, state.assignments.get(assignmentId), { type: 'checked', handle, check: result });
};

export const conclude: ChoreWork<'conclude'> = async (context, { assignmentId }) => {
  const assignment = await refereedAssignment(context, assignmentId);
  const { result } = assignment;
  if (!result) throw new Error(`Assignment ${assignmentId} has no result`);
  const checked = { ...result, check: await checkWork(context, assignment, result.commit) };
  return (state) => close(state, state.assignments.get(assignmentId), checked);
};
