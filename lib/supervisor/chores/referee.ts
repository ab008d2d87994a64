import { refused } from '@/lib/core/problem';
import { clip, oneLine } from '@/lib/core/text';
import { HEADCOUNT } from '@/lib/core/words';
import { close } from '@/lib/supervisor/closing';
import { startPattern, tellPattern } from '@/lib/supervisor/protocol';
import type { Assignment } from '@/lib/supervisor/records';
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

/** A broken environment says nothing of the work, so it holds the run and never counts as a failure. */
export async function runReferee(
  { services, chore, team, run, files, grip }: ChoreContext,
  { referee, base }: Pick<Refereed, 'referee' | 'base'>,
  commit: string,
): Promise<Check> {
  const environment = await services.environmentFor(team, run);
  if (!services.workspace.sandbox.works && !chore.permitted) {
    throw new NeedsLeave([environment.setup, referee.command].filter(Boolean).join('\n'));
  }
  const result = await files.check({ referee, base, commit, environment, signal: grip.signal });
  if (result.result === 'broken')
    throw refused(
      `The referee could not run. ${[...(result.missing ?? []), clip(result.output, CAUSE_LENGTH)].join('\n\n')}`,
    );
  return result;
}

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
  const before = await runReferee(context, signing, base);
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
