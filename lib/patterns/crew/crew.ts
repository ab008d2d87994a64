import type { Pattern, PatternEvent, Reported } from '@/lib/supervisor/pattern';
import {
  abandonTests,
  hearAdmission,
  hearAuthor,
  hearBuilder,
  hearLeadExposure,
  startWork,
} from './building';
import { hearFate, resumeSentBack } from './delivering';
import { Desk, handleOf, ROLES } from './desk';
import { end, NOT_APPROVED } from './ending';
import { JOBS, type JobName, type OutputOf } from './jobs/jobs';
import { pipeline } from './pipeline';
import { hearProof } from './proving';
import { hearProbe, hearReviewer } from './reviewing';
import { closeRound, sendToLanes } from './rounds';
import { hearReceipts, hearScout, sendScout } from './scouting';
import { hearGo, hearSpec } from './specifying';
import { type Crew, NEW_CREW } from './state';

const AFTER: { [Name in JobName]: (desk: Desk, output: OutputOf<Name>) => void } = {
  route(desk, routing) {
    desk.state.routing = routing;
    if (desk.state.work) startWork(desk);
    else sendScout(desk);
  },
  audit: hearReceipts,
  admitTests: hearAdmission,
  exposure: hearLeadExposure,
  prove: hearProof,
  probe(desk, output) {
    const round = hearProbe(desk, output);
    if (round) closeRound(desk, round);
  },
  takeBack: resumeSentBack,
};

function hearReport(desk: Desk, event: Reported): void {
  const { state, brief } = desk;
  const { handle, ending, report } = event;
  const role = state.awaited.find((each) => handleOf(each, brief) === handle);
  if (!role) return;
  state.awaited = state.awaited.filter((each) => each !== role);
  if (ending === 'failed' && role === 'tester') return abandonTests(desk, report);
  if (ending !== 'finished') return end(desk, ending, `@${handle} ${ending}: ${report}`);
  if (role === 'scout') hearScout(desk, report);
  else if (role === 'builder') hearBuilder(desk, event);
  else if (role === 'reviewer') hearReviewer(desk, report);
  else if (state.phase === 'spec') hearSpec(desk, report);
  else hearAuthor(desk, event);
}

function hear(desk: Desk, event: PatternEvent): void {
  switch (event.type) {
    case 'reported':
      return hearReport(desk, event);
    case 'done':
      return AFTER[event.job as JobName](desk, event.output as never);
    case 'delivered':
      return hearFate(desk, event);
    case 'answered':
      if (!event.approved)
        return end(desk, 'stopped', `The owner gave no GO${event.text ? `: ${event.text}` : '.'}`);
      return event.key === 'go' ? hearGo(desk, event.text) : sendToLanes(desk);
  }
}

/**
 * Scout, spec, the owner's GO, Builder beside a blind test author, Headcount's proof, Reviewer, merge and
 * deploy. Each role is its own conversation, checkout and tool set, and only this pattern speaks to them.
 */
export const crew: Pattern<Crew> = {
  followUp: 'crew',
  vetoUntilFinished: NOT_APPROVED,
  jobs: JOBS,

  start(brief) {
    const desk = new Desk(NEW_CREW, brief);
    desk.effects.push({ type: 'hire', handle: brief.head, ...ROLES.lead, text: '' });
    if (brief.referee?.hidden)
      end(desk, 'failed', 'A crew cannot work with held-out files. Remove the holdout, or run a market.');
    else desk.run('route', null);
    return { state: desk.state, effects: desk.effects };
  },

  react(state, event, brief) {
    const desk = new Desk(state, brief);
    hear(desk, event);
    return { state: desk.state, effects: desk.effects };
  },

  board: pipeline,
};
