import { clip, oneLine } from '@/lib/core/text';
import type { Slice } from '@/lib/supervisor/delivery/types';
import type { JobContext } from '@/lib/supervisor/pattern';
import type { Check, Referee } from '@/lib/workspace/types';
import { type Authorship, authorshipOf } from './authorship';
import { type GatingTests, together, whyIncomplete, whyNotGreen } from './gating-tests';
import { asReferee, rerun } from './rerun';

export interface Candidate {
  title: string;
  base: string;
  /** The Builder's commit. */
  built: string;
  claims: string[];
  /** Null for a change to one file, which has no gating tests. */
  gating: { tests: GatingTests; paths: string[]; author: string; cited: string[] } | null;
  /** A referee that failed before the work need not pass until the last slice. */
  isLast: boolean;
}

/** What Headcount itself found. Nothing in it rests on a member's word. */
export interface Proof {
  built: string;
  /** The Builder's work, with the gating tests as their author wrote them. */
  commit: string;
  changed: string[];
  /** Gating tests and referee's files that the Builder changed, to no effect on any check. */
  overruled: string[];
  gate: Check | null;
  suite: Check | null;
  /** What to run again if the owner's branch moves before the merge. */
  recheck: Slice['proof'];
  claims: { command: string; holds: boolean }[];
  authorship: Authorship | null;
  /** Why it is not green. */
  faults: string[];
}

const OUTPUT_LENGTH = 2000;

async function withGatingTests({ title, base, built, gating }: Candidate, { files }: JobContext) {
  if (!gating) return { commit: built, tampered: [] };
  const commit = await files.trees.overlay(built, gating.tests.commit, gating.paths, oneLine(title, 72));
  const [own, undone] = await Promise.all([files.diff(base, built), files.diff(built, commit)]);
  const tampered = undone.files.filter(({ path }) => own.files.some((file) => file.path === path));
  return { commit, tampered: tampered.map(({ path }) => path) };
}

/** A referee that failed before the work is the owner's signed proof, so the test author cannot change it either. */
function runSuite({ base, gating }: Candidate, commit: string, { referee, brief, check }: JobContext) {
  const isSigned = brief.referee?.before.result === 'fail';
  return referee && check(referee, gating && !isSigned ? gating.tests.commit : base, commit);
}

function recheckOf({ base, gating }: Candidate, suite: Referee | null): Slice['proof'] {
  if (!gating) return suite && { referee: suite, base };
  return { referee: together(gating.tests.referee, suite), base: gating.tests.commit };
}

export async function prove(candidate: Candidate, context: JobContext): Promise<Proof> {
  const { base, built, gating, isLast } = candidate;
  const { files, check, brief } = context;
  const { commit, tampered } = await withGatingTests(candidate, context);
  const changed = (await files.diff(base, commit)).files
    .map(({ path }) => path)
    .filter((path) => !gating?.paths.includes(path));
  const faults = [changed.length === 0 && 'The disk shows no change of yours.'] as (string | false | null)[];

  const gate = gating && (await check(gating.tests.referee, gating.tests.commit, commit));
  if (gating && gate) {
    const { before } = gating.tests;
    faults.push(whyNotGreen('The gating tests', before, gate) ?? whyIncomplete(before, gate));
  }
  const suite = await runSuite(candidate, commit, context);
  const before = brief.referee?.before;
  if (suite && (isLast || before?.result === 'pass')) faults.push(whyNotGreen('The referee', before, suite));

  const claims = [];
  for (const command of candidate.claims) {
    const { result, output } = await rerun(context, asReferee(command), commit);
    claims.push({ command, holds: result === 'pass' });
    if (result !== 'pass')
      faults.push(`\`${command}\` was claimed to pass, and it failed:\n${clip(output, OUTPUT_LENGTH)}`);
  }

  const restored = (suite?.restored ?? []).filter((path) => changed.includes(path));
  return {
    built,
    commit,
    changed,
    overruled: [...tampered, ...restored],
    gate,
    suite,
    recheck: recheckOf(candidate, suite?.result === 'pass' ? context.referee : null),
    claims,
    authorship:
      gating && (await authorshipOf({ handle: gating.author, base, built, cited: gating.cited }, context)),
    faults: faults.filter((fault) => typeof fault === 'string'),
  };
}
