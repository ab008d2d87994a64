import { mkdir, mkdtemp, readFile } from 'node:fs/promises';
import path from 'node:path';
import { digestOf } from '@/lib/core/digest';
import { badInput } from '@/lib/core/problem';
import { Room } from '@/lib/workspace/checkout/room';
import { removeTree, writeAtomically } from '@/lib/workspace/disk';
import { parseEnvironment, toolchainFaults, withoutCredentials } from '@/lib/workspace/environment';
import { inTurn } from '@/lib/workspace/queue';
import type { Sandbox } from '@/lib/workspace/sandbox/sandbox';
import { prepare } from '@/lib/workspace/setup/setup';
import type { Store } from '@/lib/workspace/store/store';
import type { Check, TeamFiles } from '@/lib/workspace/types';
import { missingFrom } from './missing';
import { runReferee } from './referee';
import { refereeParts } from './referee-files';
import { restorations } from './restore';

type Job = Parameters<TeamFiles['check']>[0];

export async function check(store: Store, sandbox: Sandbox, given: Job): Promise<Check> {
  const job = { ...given, environment: parseEnvironment(given.environment) };
  const parts = refereeParts(job.referee);
  if (parts.length === 0) throw badInput('The referee has no command. Give one, such as `npm test`.');
  if (parts.some(({ timeoutMinutes = 1 }) => !(timeoutMinutes > 0))) {
    throw badInput("The referee's time-out must be above zero. Give a number of minutes.");
  }
  const [base, commit] = await Promise.all([store.resolve(job.base), store.resolve(job.commit)]);
  if (base !== commit) return (await checkAfresh(store, sandbox, job, false)).check;

  const key = digestOf([
    commit,
    job.referee,
    withoutCredentials(job.environment),
    process.version,
    sandbox.status,
  ]);
  const file = path.join(sandbox.home, 'baselines', `${key}.json`);
  return inTurn(file, async () => {
    const known: Check | null = job.fresh ? null : await readFile(file, 'utf8').then(JSON.parse, () => null);
    if (known) return known;
    const { check, isRepeatable } = await checkAfresh(store, sandbox, job, true);
    if (isRepeatable) {
      await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
      await writeAtomically(file, JSON.stringify(check));
    }
    return check;
  });
}

async function checkAfresh(
  store: Store,
  sandbox: Sandbox,
  { referee, base, commit, environment, signal, fresh }: Job,
  isBaseline: boolean,
): Promise<{ check: Check; isRepeatable: boolean }> {
  const changes = isBaseline ? [] : await restorations(store, referee, base, commit);
  const restored = changes.map((entry) => entry.path).sort();
  const broken = (output: string, missing = missingFrom(output)) => ({
    check: { commit, result: 'broken' as const, output, seconds: 0, restored, missing },
    isRepeatable: false,
  });
  const faults = toolchainFaults(environment, sandbox.home);
  if (faults.length > 0) return broken(faults.join('\n'), faults);
  const checked =
    changes.length === 0
      ? commit
      : await store.commit(await store.editTree(commit, changes), [commit], "Restore the referee's files");

  const room = new Room(await mkdtemp(path.join(sandbox.home, 'checks', 'check-')), sandbox, environment);
  try {
    const failure = await prepare({ room, store, signal, fresh }, checked);
    if (failure?.isWorksFault) {
      const check = { commit, result: 'fail' as const, output: failure.output, seconds: 0, restored };
      return { check, isRepeatable: false };
    }
    if (failure) return broken(failure.output);
    const { verdict, wasCutShort } = await runReferee(room, referee, { signal, isBaseline });
    if (verdict.result === 'broken') return broken(verdict.output);
    return { check: { commit, ...verdict, restored }, isRepeatable: !wasCutShort };
  } finally {
    await removeTree(room.dir);
  }
}
