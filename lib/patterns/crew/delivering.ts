import type { Delivered } from '@/lib/supervisor/delivery/types';
import { askBuilder } from './building';
import type { Desk } from './desk';
import { end } from './ending';
import { rememberSlice } from './lessons';
import { recommendation, sliceReport } from './report';
import { openNextSlice } from './specifying';
import { known } from './state';

/** Offers exactly the commit that was proven and reviewed. */
export function offer(desk: Desk): void {
  const { state, work, brief } = desk;
  const { slice, base, tests } = work;
  const { commit, gate, suite, recheck } = known(work.proof);
  state.phase = 'deliver';
  if (!state.hasRepository) return closeSlice(desk, commit);
  desk.effects.push({
    type: 'deliver',
    commit,
    base,
    title: slice.title,
    before: tests?.before ?? brief.referee?.before ?? null,
    after: gate ?? suite,
    proof: recheck,
    report: sliceReport(work),
    recommendation: recommendation(work),
  });
}

export function hearFate(desk: Desk, fate: Delivered): void {
  const { work } = desk;
  work.fate = fate;
  if (fate.fate === 'sent-back') {
    const isEdited = fate.commit !== known(work.proof).commit;
    if (work.tests && isEdited) return desk.run('adoptTests', { tests: work.tests, commit: fate.commit });
    return takeBack(desk);
  }
  if (fate.fate === 'denied')
    return end(desk, 'stopped', `The owner did not merge the slice${fate.reason ? `: ${fate.reason}` : '.'}`);
  closeSlice(desk, fate.head);
}

export function takeBack(desk: Desk): void {
  const { work } = desk;
  if (work.fate?.fate !== 'sent-back') return;
  const { text, commit } = work.fate;
  work.fate = null;
  // The Reviewer must hear of it too, or it would hold the owner's wish against the Builder.
  work.remark = [work.remark, text].filter(Boolean).join('\n');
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
