import type { Environment, Repository, Workspace } from '@/lib/workspace/types';
import { baseline } from './check';
import { missingFrom } from './gaps';
import { asReferee } from './referee';
import type { Check, ProjectCheck, Referee } from './types';
import { whyRed } from './verdict';

const UNEXPLAINED = 'Set-up or the referee could not run. Read its output, and mend the command.';

interface Project {
  repository: Repository;
  environment: Environment;
  referee: Referee | null;
}

function summaryOf(check: Check, hasReferee: boolean): string {
  if (!hasReferee) return 'Ready. With no referee, results will be unverified.';
  const took = `in ${check.seconds.toFixed(1)} s`;
  if (check.isFlaky)
    return `Ready, but the referee is flaky: it failed, and did not fail the same way again.`;
  return check.result === 'pass'
    ? `Ready: the referee passes, ${took}.`
    : `The referee runs and fails, ${took}. That is right only if the code is at fault. ${whyRed(check)}`;
}

/** Runs set-up and referee afresh at the tip of the branch, and names what is missing. */
export const checkProject = (
  workspace: Workspace,
  { repository, environment, referee }: Project,
): Promise<ProjectCheck> =>
  workspace.withScratchWorkshop(repository, async ({ commit, absent, ...scratch }) => {
    const job = { ...scratch, referee: referee ?? asReferee('true'), environment, fresh: true };
    const check = await baseline(job, commit);
    const { status } = scratch.sandbox;
    const ready = check.result !== 'broken' && !check.missing;
    const named = check.missing ?? (check.result === 'fail' ? missingFrom(check.output) : []);
    const missing = [
      ...(status.works ? [] : [`${status.cause} ${status.cure}`]),
      ...absent.map(
        (name) =>
          `The submodule ${name} is not checked out. Run \`git submodule update --init --recursive\` in ${repository.path}.`,
      ),
      ...(ready || named.length > 0 ? named : [UNEXPLAINED]),
    ];
    const summary = ready ? summaryOf(check, referee !== null) : 'Not ready: a run here would be held.';
    return { ready, summary, missing, check };
  });
