import type { Delivered } from '@/lib/supervisor/delivery/types';
import { verdictOf } from '@/lib/verify/verdict';
import { askBuilder } from './building';
import type { Desk } from './desk';
import { end } from './ending';
import type { OutputOf } from './jobs/jobs';
import { gateEvidence, suiteEvidence } from './jobs/proof';
import { rememberSlice } from './lessons';
import { deployCaveat, recommendation } from './recommendation';
import { sliceReport } from './report';
import { openNextSlice } from './specifying';
import { known } from './state';

/** Offers exactly the commit that was proven and reviewed. */
export function offer(desk: Desk): void {
  const { state, work } = desk;
  const { slice, base, tests } = work;
  const proof = known(work.proof);
  const { commit, recheck } = proof;
  const suite = suiteEvidence(proof);
  // The gating tests are the proof, unless the project's referee has something to ask the owner.
  const evidence =
    !tests || verdictOf(suite).result === 'checks-changed' ? suite : gateEvidence(tests, proof);
  state.phase = 'deliver';
  desk.effects.push({
    type: 'deliver',
    commit,
    base,
    title: slice.title,
    ...evidence,
    proof: recheck,
    report: sliceReport(work),
    recommendation: recommendation(work),
    caveat: deployCaveat(work),
  });
}

export function hearFate(desk: Desk, fate: Delivered): void {
  const { work } = desk;
  if (fate.fate === 'sent-back') {
    // The Reviewer must hear of it too, or it would hold the owner's wish against the Builder.
    work.remark = [work.remark, fate.text].filter(Boolean).join('\n');
    return desk.run('takeBack', { commit: fate.commit, base: work.base, tests: work.tests });
  }
  work.fate = fate;
  if (fate.fate === 'denied')
    return end(
      desk,
      fate.isWrong ? 'failed' : 'stopped',
      `The owner ${fate.isWrong ? 'found the slice wrong' : 'did not merge the slice'}${fate.reason ? `: ${fate.reason}` : '.'}`,
    );
  closeSlice(desk, fate.head);
}

/** Whatever the Builder commits now needs a proof and a verdict of its own. */
export function resumeSentBack(desk: Desk, { commit, base, tests }: OutputOf<'takeBack'>): void {
  Object.assign(desk.work, { base, tests });
  askBuilder(desk, { sentBack: true }, commit);
}

function closeSlice(desk: Desk, head: string): void {
  const { state, work } = desk;
  rememberSlice(desk);
  state.closed.push(work);
  state.work = null;
  if (work.fate && 'deploy' in work.fate && work.fate.deploy === 'fail')
    end(desk, 'failed', `The deploy or its live check failed. To roll back: ${work.slice.rollback}`);
  else if (state.ahead.length > 0) openNextSlice(desk, head);
  else end(desk, 'finished', 'The crew has closed every slice.');
}
