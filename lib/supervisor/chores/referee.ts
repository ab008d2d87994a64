import { refused } from '@/lib/core/problem';
import { clip, oneLine } from '@/lib/core/text';
import { HEADCOUNT } from '@/lib/core/words';
import { conclude } from '@/lib/supervisor/assignments/closing';
import { startPattern, tellPattern } from '@/lib/supervisor/assignments/protocol';
import { checkedEvent } from '@/lib/supervisor/assignments/repairs';
import type { Assignment } from '@/lib/supervisor/state/records';
import { refuseReferee } from '@/lib/supervisor/team/hiring';
import type { Work } from '@/lib/verify/check';
import { gapsAround } from '@/lib/verify/gaps';
import { asReferee, wholeCommand } from '@/lib/verify/referee';
import type { Check, Evidence, Referee } from '@/lib/verify/types';
import { describeBaseline } from '@/lib/verify/verdict';
import { type Verifier, verifierFor } from '@/lib/verify/verifier';
import { type ChoreContext, type ChoreWork, Gap, NeedsLeave } from './context';

const CAUSE_LENGTH = 4000;

type Refereed = Assignment & { referee: Referee };

const refereedAssignment = (context: ChoreContext, id: string): Promise<Refereed> =>
  context.read((state) => {
    const { referee, ...assignment } = state.assignments.get(id);
    if (!referee) throw new Error(`Assignment ${id} has no referee`);
    return { ...assignment, referee };
  });

/** For this referee alone, since where there is no sandbox the owner must first have seen its commands. */
export async function verifierOf(
  { services, chore, team, run, files, grip }: ChoreContext,
  referee: Referee,
): Promise<Verifier> {
  const environment = await services.environmentFor(team, run);
  if (!services.workspace.sandbox.works && !chore.permitted)
    throw new NeedsLeave([environment.setup, wholeCommand(referee)].filter(Boolean).join('\n'));
  return verifierFor(files, environment, grip.signal);
}

const causeOf = ({ missing = [], output }: Check): string =>
  [...missing, clip(output.trim(), CAUSE_LENGTH)].join('\n\n');

/** A broken environment says nothing of the work, so it holds the run and never counts as a failure. */
export function unlessBroken<Seen extends Check>(check: Seen): Seen {
  if (check.result === 'broken') throw refused(`The referee could not run. ${causeOf(check)}`);
  return check;
}

/** So does a gap in it, though that is read from what a run printed, and the owner may know better. */
function requireNoGap({ run }: ChoreContext, evidence: Evidence, check: Check): void {
  if (!run.ignoresGaps && gapsAround(evidence).length > 0) throw new Gap(causeOf(check), check.ignoredFiles);
}

export const runBaseline = async (context: ChoreContext, referee: Referee, base: string): Promise<Check> =>
  unlessBroken(await (await verifierOf(context, referee)).baseline(referee, base));

/** The baseline of a command that an agent wrote. It is `broken` only when the fault is in that command. */
export async function tryBaseline(context: ChoreContext, referee: Referee, base: string): Promise<Check> {
  const before = await (await verifierOf(context, referee)).baseline(referee, base);
  // A command that cannot fail shows whether anything runs at all.
  if (before.result === 'broken') await runBaseline(context, asReferee('true'), base);
  return before;
}

/** With no `before`, the baseline is run too. */
export async function runReferee(
  context: ChoreContext,
  referee: Referee,
  work: Omit<Work, 'before'> & Partial<Work>,
): Promise<{ before: Check; after: Check }> {
  const before = work.before ?? (await runBaseline(context, referee, work.base));
  const after = unlessBroken(await (await verifierOf(context, referee)).check(referee, { ...work, before }));
  requireNoGap(context, { before, after }, after);
  return { before, after };
}

/** Work done with files held out is moved back onto the base, which has them. */
async function ontoBase({ files }: ChoreContext, { base, brief }: Refereed, work: string): Promise<string> {
  if (brief.base === base) return work;
  // The work may have its own version of a hidden file, which would conflict with the referee's.
  const hidden = (await files.diff(brief.base, base)).files.map(({ path }) => path);
  const rest = await files.trees.overlay(work, brief.base, hidden, 'Leave the hidden files alone');
  return files.transplant({ from: brief.base, work: rest, onto: base, message: oneLine(brief.task, 72) });
}

async function checkWork(context: ChoreContext, assignment: Refereed, work: string): Promise<Check> {
  const { base, referee, brief } = assignment;
  const commit = await ontoBase(context, assignment, work);
  const { isQuestion } = brief;
  return (await runReferee(context, referee, { base, commit, before: brief.referee?.before, isQuestion }))
    .after;
}

/** Signs the referee and runs it, before any work. */
export const baseline: ChoreWork<'baseline'> = async (context, { assignmentId }) => {
  const { referee, base, brief, reportsTo, parentId } = await refereedAssignment(context, assignmentId);
  const isHire = reportsTo !== null && parentId === null;
  const before = await (isHire ? tryBaseline : runBaseline)(context, referee, base);
  if (before.result === 'broken')
    return (state) =>
      refuseReferee(state, state.assignments.get(assignmentId), clip(before.output.trim(), CAUSE_LENGTH));
  if (!brief.isQuestion) requireNoGap(context, { before, after: null }, before);
  const command = wholeCommand(referee);
  const digest = await (await verifierOf(context, referee)).digest(referee, base);
  const signed = { command, digest, before, hidden: brief.base !== base };
  return (state) => {
    const assignment = state.assignments.get(assignmentId);
    state.assignments.edit(assignment, { brief: { ...brief, referee: signed } });
    state.log(HEADCOUNT, brief.head, 'note', `The referee, \`${command}\`, ${describeBaseline(before)}`);
    startPattern(state, assignment);
  };
};

export const check: ChoreWork<'check'> = async (context, { assignmentId, handle, commit }) => {
  const found = await checkWork(context, await refereedAssignment(context, assignmentId), commit);
  return (state) => {
    const assignment = state.assignments.get(assignmentId);
    tellPattern(state, assignment, checkedEvent(state, assignment, handle, found));
  };
};

export const checkResult: ChoreWork<'conclude'> = async (context, { assignmentId }) => {
  const assignment = await refereedAssignment(context, assignmentId);
  const { result } = assignment;
  if (!result) throw new Error(`Assignment ${assignmentId} has no result`);
  const found = await checkWork(context, assignment, result.commit);
  return (state) => conclude(state, state.assignments.get(assignmentId), result, found);
};
