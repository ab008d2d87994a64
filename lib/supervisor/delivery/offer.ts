import { plural } from '@/lib/core/text';
import { raiseCard } from '@/lib/supervisor/cards/cards';
import type { ChoreContext, ChoreWork } from '@/lib/supervisor/chores/context';
import { runBaseline, runReferee } from '@/lib/supervisor/chores/referee';
import type { RunState } from '@/lib/supervisor/state/state';
import { straysFor } from '@/lib/supervisor/strays/card';
import { resetCheckout } from '@/lib/supervisor/team/members';
import { verdictOf } from '@/lib/verify/verdict';
import { denialsOf } from './denial';
import { noteCopy, tellFate, tellOwner } from './fate';
import { forAgents, forOwner } from './holdout';
import { modelAfterDenial } from './judgement';
import { messageOn } from './message';
import { rebaseRun } from './rebase';
import { outcomeNow, resultOffer } from './result';
import { standingOf, targetOf } from './target';
import type { MergeDetail, Offer } from './types';
import { recommend } from './wording';

/** Merges the branch's tip in, and runs the referee's baseline there, so that nobody else's change is put down to the team. */
async function catchUp(context: ChoreContext, offer: Offer, tip: string): Promise<Offer> {
  if (!offer.proof) return offer;
  const combine = async (newer: string, older: string) => {
    const both = await context.files.trees.combine(newer, older, `Merge: ${offer.title}`);
    return typeof both === 'string' ? both : null;
  };
  // The work may itself resolve a conflict between its base and the tip.
  const base = (await combine(tip, offer.base)) ?? tip;
  const commit = (await combine(base, offer.commit)) ?? (await combine(tip, offer.commit)) ?? offer.commit;
  const proof = { ...offer.proof, base: (await combine(base, offer.proof.base)) ?? offer.proof.base };
  const note = `${context.run.branch} had commits that the work lacked, so they were merged in and the referee was run again.`;
  const before = await runBaseline(context, proof.referee, proof.base);
  return { ...offer, base, commit, proof, before, after: null, notes: [...offer.notes, note] };
}

/** The result is no longer what the head left, so more work on it must start from what it is now. */
async function followResult(context: ChoreContext, { base, commit, before }: Offer) {
  const rebased = await rebaseRun(context, base, before);
  const work = await forAgents(context, commit, rebased.start);
  return (state: RunState) => {
    rebased.apply(state);
    const head = state.agent(state.run.head);
    if (head.runId === state.run.id && head.status === 'idle') resetCheckout(state, head, work);
  };
}

async function detailOf(context: ChoreContext, given: Offer): Promise<MergeDetail> {
  const { run, files } = context;
  const target = targetOf(context);
  const { tip, isMergeable, conflicts } = await standingOf(files, target, given.commit);
  const isBehind = isMergeable && !(await files.contains(given.base, tip));
  const offer = isBehind && conflicts.length === 0 ? await catchUp(context, given, tip) : given;
  const { commit, proof } = offer;
  const isUnchecked = proof && offer.after?.commit !== commit;
  const { before, after } = isUnchecked
    ? await runReferee(context, proof.referee, {
        base: proof.base,
        commit,
        before: offer.before ?? undefined,
      })
    : offer;

  const from = (await files.forkOf(tip, commit)) ?? offer.base;
  const notes = new Set(offer.notes);
  if (run.baseRef && run.base && !(await files.contains(tip, run.base)))
    notes.add(`The run started from ${run.baseRef}, whose own commits come into ${target.branch} with it.`);
  const { files: changed } = await files.diff(from, commit);
  const { branch } = target;
  return {
    ...offer,
    kind: 'merge',
    message: await messageOn(context, offer, from),
    before,
    after,
    notes: [...notes],
    branch,
    from,
    files: changed,
    conflicts,
    ...(await straysFor(context, from, commit)),
  };
}

function titleOf(detail: MergeDetail): string {
  const { assignmentId, title, files, branch } = detail;
  const changed = plural(files.length, 'changed file');
  const what = `${assignmentId || detail.wasSlice ? `“${title}” (${changed})` : changed} into ${branch}?`;
  return verdictOf(detail).result === 'checks-changed'
    ? `Are these changes to the checks right? If so, merge ${what}`
    : `Merge ${what}`;
}

/** Raises a merge card for a commit that is up to date with the branch and that the referee has seen, where both can be had. */
export const offer: ChoreWork<'offer'> = async (context, errand) => {
  const offered = errand.offer ?? (await context.read(resultOffer));
  if (!offered) throw new Error(`Run ${context.run.id} has nothing to merge`);
  const given = await forOwner(context, offered);
  const detail = await detailOf(context, given);
  const { assignmentId, commit, after, branch } = detail;

  if (detail.files.length === 0) {
    const isEmpty = (await context.files.diff(given.base, given.commit)).files.length === 0;
    return (state) => {
      if (!isEmpty) tellOwner(state, `There is nothing to merge: ${branch} has this work already.`);
      else if (!assignmentId) state.editRun({ commit: null });
      tellFate(state, detail, { fate: 'merged', head: offered.commit, deploy: null });
    };
  }

  const hasChanged = errand.handedBack || detail.base !== given.base;
  const isResult = !assignmentId && !detail.wasSlice;
  const follow = hasChanged && isResult ? await followResult(context, detail) : null;
  return (state) => {
    const wasJudgedWrong = isResult && state.run.outcome === 'fail' && state.run.commit === commit;
    if (isResult) state.editRun({ commit, check: after, outcome: outcomeNow(state, detail), mergedAs: null });
    follow?.(state);
    // Only now, so that a copy whose check was cut short can be handed back again.
    if (errand.handedBack) noteCopy(state, errand.handedBack);
    const notes = [...new Set([...detail.notes, ...denialsOf(state, offered.commit)])];
    const shown = { ...detail, notes, nextModel: modelAfterDenial(state, detail) };
    const recommendation = recommend(shown, wasJudgedWrong ? 'fail' : undefined);
    raiseCard(state, { title: titleOf(detail), recommendation, detail: shown });
  };
};
