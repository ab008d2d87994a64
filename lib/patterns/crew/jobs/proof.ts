import { clip, oneLine } from '@/lib/core/text';
import type { Slice } from '@/lib/supervisor/delivery/types';
import type { JobContext } from '@/lib/supervisor/pattern';
import { excerptOf } from '@/lib/verify/excerpts';
import { asReferee, together } from '@/lib/verify/referee';
import type { Check, Evidence, Referee } from '@/lib/verify/types';
import { canProve, isRed, verdictOf } from '@/lib/verify/verdict';
import { type Authorship, authorshipOf } from './authorship';
import { isFaultOfSuitesTests, isFaultOfTests } from './blame';
import type { GatingTests } from './gating-tests';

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
  /** Gating tests that the Builder changed, to no effect. */
  overruled: string[];
  gate: Check | null;
  suite: Check | null;
  /** The project's referee on the slice's base. */
  suiteBefore?: Check;
  /** What to run again if the owner's branch moves before the merge. */
  recheck: Slice['proof'];
  claims: { command: string; holds: boolean }[];
  authorship: Authorship | null;
  /** Why it is not green. */
  faults: string[];
  /** Those of them that lie in the test author's files. */
  authorsFaults?: string[];
}

export const gateEvidence = (tests: GatingTests | null, { gate }: Proof): Evidence => ({
  before: tests?.before ?? null,
  after: gate,
});
export const suiteEvidence = ({ suiteBefore, suite }: Proof): Evidence => ({
  before: suiteBefore ?? null,
  after: suite,
});

const OUTPUT_LENGTH = 2000;

async function withGatingTests({ title, base, built, gating }: Candidate, { files }: JobContext) {
  if (!gating) return { commit: built, tampered: [] };
  const commit = await files.trees.overlay(built, gating.tests.commit, gating.paths, oneLine(title, 72));
  const [own, undone] = await Promise.all([files.diff(base, built), files.diff(built, commit)]);
  const tampered = undone.files.filter(({ path }) => own.files.some((file) => file.path === path));
  return { commit, tampered: tampered.map(({ path }) => path) };
}

function recheckOf(
  { base, gating }: Candidate,
  referee: Referee | null,
  suite: Evidence | null,
): Slice['proof'] {
  const { result } = suite ? verdictOf(suite) : { result: 'fail' };
  const kept = result === 'fail' ? null : referee;
  if (!gating) return kept && { referee: kept, base };
  // Against the slice's own base, the owner goes on being asked about tests that the author changed.
  return {
    referee: together(gating.tests.referee, kept),
    base: result === 'checks-changed' ? base : gating.tests.commit,
  };
}

interface Fault {
  text: string;
  isAuthors: boolean;
}

const faultIn = (what: string, evidence: Evidence, isAuthors: boolean): Fault => ({
  text: `${what} did not pass. ${verdictOf(evidence).reason}\n${evidence.after ? excerptOf(evidence.after, evidence.before, OUTPUT_LENGTH) : ''}`,
  isAuthors,
});

/** Changes to other checks are the owner's to judge. With none, anything short of a pass is a fault. */
function isGateShut(gate: { before: Check; after: Check }): boolean {
  const { result } = verdictOf(gate);
  return result !== 'pass' && !(result === 'checks-changed' && gate.after.restored.length > 0);
}

export async function prove(candidate: Candidate, context: JobContext): Promise<Proof> {
  const { base, built, gating, isLast } = candidate;
  const { files, check, run, referee } = context;
  const { commit, tampered } = await withGatingTests(candidate, context);
  const changed = (await files.diff(base, commit)).files
    .map(({ path }) => path)
    .filter((path) => !gating?.paths.includes(path));
  const faults: Fault[] =
    changed.length === 0 ? [{ text: 'The disk shows no change of yours.', isAuthors: false }] : [];

  const gate =
    gating && (await check(gating.tests.referee, gating.tests.commit, commit, gating.tests.before));
  const gateFault =
    gate &&
    isGateShut(gate) &&
    faultIn('The gating tests', gate, isFaultOfTests(gate.after, gating.paths, changed));
  if (gateFault) faults.push(gateFault);

  const suite = referee && (await check(referee, base, commit));
  if (suite && verdictOf(suite).result === 'fail' && (isLast || !canProve(suite.before))) {
    const isAuthors = gateFault
      ? gateFault.isAuthors
      : await isFaultOfSuitesTests(context, suite, { base, commit, paths: gating?.paths ?? [] });
    faults.push(faultIn('The referee', suite, isAuthors));
  }

  const claims = [];
  for (const command of candidate.claims) {
    const ran = await run(asReferee(command), commit);
    const holds = !isRed(null, ran);
    claims.push({ command, holds });
    const text = `\`${command}\` was claimed to pass, and it failed:\n${clip(ran.output, OUTPUT_LENGTH)}`;
    // The Builder ran it without the author's files.
    if (!holds)
      faults.push({ text, isAuthors: faults.length > 0 && faults.every(({ isAuthors }) => isAuthors) });
  }

  return {
    built,
    commit,
    changed,
    overruled: tampered,
    gate: gate?.after ?? null,
    suite: suite?.after ?? null,
    suiteBefore: suite?.before,
    recheck: recheckOf(candidate, referee, suite),
    claims,
    authorship:
      gating && (await authorshipOf({ handle: gating.author, base, built, cited: gating.cited }, context)),
    faults: faults.map(({ text }) => text),
    authorsFaults: faults.filter(({ isAuthors }) => isAuthors).map(({ text }) => text),
  };
}
