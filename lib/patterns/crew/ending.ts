import type { Ending, Outcome } from '@/lib/core/words';
import { verdictOn } from '@/lib/supervisor/assignments/repairs';
import { canProve } from '@/lib/verify/verdict';
import type { Desk } from './desk';
import { closingReport } from './report';
import type { Work } from './state';

export const NOT_APPROVED = 'The crew has not approved this work.';

const deployOf = ({ fate }: Work) => (fate && 'deploy' in fate ? fate.deploy : null);

/** The crew's own tests are not signed by the owner, so a pass takes the owner's live check or referee. */
function outcomeOf({ state: { closed, ahead, work }, brief }: Desk): Outcome {
  const last = closed.at(-1);
  if (!last || work || ahead.length > 0) return 'unverified';
  const deploys = closed.map(deployOf);
  if (deploys.some((deploy) => deploy === 'fail' || deploy === 'denied')) return 'unverified';
  const isLive = closed.every((each) => each.tests && deployOf(each) === 'pass');
  const isRefereed = verdictOn(brief, last.proof?.suite).result === 'pass';
  return isLive || isRefereed ? 'pass' : 'unverified';
}

/** Ends the assignment. Work that is still in hand is kept, and cannot be merged unless its card was raised. */
export function end(desk: Desk, ending: Ending, text: string): void {
  const { state, brief } = desk;
  state.ended = { text, well: ending === 'finished' };
  state.awaited = [];
  const latest = state.work?.proof || state.work?.build ? state.work : state.closed.at(-1);
  const isUnapproved = latest === state.work && state.phase !== 'deliver';
  const check = latest?.proof?.suite;
  // Only a red referee says that the work failed. A crew that broke down for another reason is not measured.
  const isMeasured =
    ending === 'finished' || (ending === 'failed' && verdictOn(brief, check).result === 'fail');
  const outcome = ending === 'finished' && outcomeOf(desk);
  desk.effects.push({
    type: 'finish',
    ending,
    report: closingReport(state),
    commit: latest?.proof?.commit ?? latest?.build?.commit ?? brief.base,
    delivered: true,
    ...(isUnapproved && { veto: NOT_APPROVED }),
    ...(isMeasured && check && { check }),
    ...(outcome && { outcome }),
    // A live check meets only work that got as far as a deploy, so counting its passes would skew the rows.
    ...(outcome === 'pass' && !canProve(brief.referee?.before) && { attempt: null }),
    ...(state.work?.fate?.fate === 'denied' &&
      state.work.fate.isWrong && { outcome: 'fail', anchor: 'owner' }),
  });
}
