import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { digestOf } from '@/lib/core/digest';
import { extrasDigest } from '@/lib/workspace/checkout/extras';
import { writeAtomically } from '@/lib/workspace/disk';
import { withoutCredentials } from '@/lib/workspace/environment';
import { inTurn } from '@/lib/workspace/queue';
import { changesBetween, compareChecks } from './checks/put-back';
import { compareTests, joinRuns } from './compare-tests';
import { failuresIn } from './excerpts';
import { type Job, runOnce } from './run';
import type { Check, Observation } from './types';
import { canProve, isRed } from './verdict';

// Gathers the evidence on a commit: which runs are made, and which are repeated before they are believed.

const CHANGES_NAMED = 50;

/** The referee before any work. A failure is believed only when the same thing fails twice. */
export async function baseline(job: Job, base: string): Promise<Check> {
  const { store, sandbox, referee, environment, fresh } = job;
  const commit = await store.resolve(base);
  // A file that cannot be copied makes the check broken, which is never kept.
  const extras = await extrasDigest(store, commit, environment).catch(() => null);
  const { repository: _, ...settings } = withoutCredentials(environment);
  const key = digestOf([commit, referee, settings, extras, process.version, sandbox.status]);
  const file = path.join(sandbox.home, 'baselines', `confirmed-${key}.json`);
  return inTurn(file, async () => {
    const known: Check | null = fresh ? null : await readFile(file, 'utf8').then(JSON.parse, () => null);
    if (known) return known;
    const first = await runOnce(job, commit, { isBase: true });
    const second =
      first.seen.result === 'fail' && (await runOnce({ ...job, fresh: false }, commit, { isBase: true }));
    const check = { ...(second ? confirmed(first.seen, second.seen) : first.seen), commit, restored: [] };
    // The owner can mend a gap without changing anything in the key.
    if (check.result !== 'broken' && !check.missing && !first.wasCutShort) {
      await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
      await writeAtomically(file, JSON.stringify(check));
    }
    return check;
  });
}

/** A red run and its repeat, as one. It is flaky unless something failed both times. */
function confirmed(first: Observation, second: Observation): Observation {
  if (second.result === 'broken') return second;
  const tests = joinRuns(first.tests ?? [], second.tests ?? []);
  // A file that failed to load has no entry in a run that loaded it.
  const again = new Set(failuresIn(second).map(({ name }) => name));
  for (const test of tests)
    if (test.whole && test.status === 'fail' && !again.has(test.name)) test.status = 'flaky';
  const both = { ...second, ...(tests.length > 0 && { tests }) };
  const isSteady = again.size === 0 || failuresIn(both).length > 0;
  return second.result === 'fail' && isSteady ? both : { ...both, isFlaky: true };
}

/** Runs the referee, and once more if something fails that did not fail before. */
async function runUntilSure(job: Job, before: Check, commit: string): Promise<Observation> {
  const { seen, wasCutShort } = await runOnce(job, commit);
  const { newlyFailing, flaky, failingBefore } = compareTests(before.tests ?? [], seen.tests ?? []);
  const isExpected =
    canProve(before) && newlyFailing.length === 0 && (flaky.length === 0 || failingBefore.length > 0);
  if (seen.result !== 'fail' || isExpected || wasCutShort) return seen;
  return confirmed(seen, (await runOnce(job, commit)).seen);
}

export interface Work {
  base: string;
  before: Check;
  commit: string;
  /** The need asks for an answer, which is whole with no file changed. */
  isQuestion?: boolean;
}

/** Runs the referee on exactly this commit, and again with the base's checks where they differ. */
export async function checkWork(job: Job, { base, before, commit, isQuestion }: Work): Promise<Check> {
  const { store, referee } = job;
  const changes = await changesBetween(store, base, commit);
  const changed = changes.slice(0, CHANGES_NAMED).map((change) => change.path);
  // Running the same files again could only pass by chance.
  if (changes.length === 0)
    return { ...before, commit, changed, ...((isQuestion || !canProve(before)) && { isAnswer: true }) };

  const compare = (after?: Observation) => compareChecks(job, { base, commit, changes, before, after });
  if (referee.isFinal) {
    const { putBack } = await compare();
    return { ...(await runUntilSure(job, before, await putBack())), commit, changed, restored: [] };
  }
  const after = await runUntilSure(job, before, commit);
  const { putBack, ...checks } = await compare(after);
  const check = { ...after, commit, changed, ...checks };
  if (checks.restored.length === 0 || isRed(before, after)) return check;
  const withBaseChecks = await runUntilSure(job, before, await putBack());
  return withBaseChecks.result === 'broken' ? { ...check, ...withBaseChecks } : { ...check, withBaseChecks };
}
