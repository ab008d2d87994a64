import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { removeTree } from '@/lib/workspace/disk';
import { branchTip } from '@/lib/workspace/repository';
import type { Sandbox } from '@/lib/workspace/sandbox/sandbox';
import { importCommit } from '@/lib/workspace/store/import';
import { Store } from '@/lib/workspace/store/store';
import type { Check, ProjectCheck, Workspace } from '@/lib/workspace/types';
import { check } from './check';
import { missingFrom } from './missing';

const NO_REFEREE = { command: 'true', protect: [] };
const UNEXPLAINED = 'Set-up or the referee could not run. Read its output, and mend the command.';

function summaryOf({ result, seconds }: Check, hasReferee: boolean): string {
  if (result === 'broken') return 'Not ready: a run here would be held.';
  if (!hasReferee) return 'Ready. With no referee, results will be unverified.';
  const took = `in ${seconds.toFixed(1)} s`;
  return result === 'pass'
    ? `Ready: the referee passes, ${took}.`
    : `The referee runs and fails, ${took}. That is right only if the code is at fault.`;
}

export async function checkProject(
  sandbox: Sandbox,
  project: Parameters<Workspace['checkProject']>[0],
  signal: AbortSignal,
): Promise<ProjectCheck> {
  const { repository, environment } = project;
  const dir = await mkdtemp(path.join(sandbox.home, 'checks', 'project-'));
  try {
    const store = new Store(path.join(dir, 'store.git'));
    await store.create();
    const base = await branchTip(repository);
    const absent = await importCommit(store, sandbox, repository.path, base);
    const referee = project.referee ?? NO_REFEREE;
    const checked = await check(store, sandbox, {
      referee,
      base,
      commit: base,
      environment,
      signal,
      fresh: true,
    });

    const ready = checked.result !== 'broken';
    const named = checked.missing ?? (checked.result === 'fail' ? missingFrom(checked.output) : []);
    const missing = [
      ...(sandbox.status.works ? [] : [`${sandbox.status.cause} ${sandbox.status.cure}`]),
      ...absent.map(
        (name) =>
          `The submodule ${name} is not checked out. Run \`git submodule update --init --recursive\` in ${repository.path}.`,
      ),
      ...(ready || named.length > 0 ? named : [UNEXPLAINED]),
    ];
    return { ready, summary: summaryOf(checked, project.referee !== null), missing, check: checked };
  } finally {
    await removeTree(dir);
  }
}
