import type { Effect, Reported, Step } from '@/lib/supervisor/pattern';
import { canRemind, direct, type Entry, entryOf, fullReport, hear, type Member, reminded } from './members';

/** What the one who decides must account for. */
export interface Duty {
  isMet(report: string): boolean;
  reminder: string;
}

/** The decision is the result. One that neglects its duty gets one reminder, and then stands as it is. */
export function hearDecision(before: Member, event: Reported, duty: Duty): Step<Member> {
  const decider = hear(before, event);
  const report = fullReport(decider);
  if (canRemind(decider) && !duty.isMet(report)) {
    return { state: reminded(decider), effects: [direct(decider.handle, duty.reminder)] };
  }
  const ending = decider.status === 'finished' ? 'finished' : event.ending;
  const finish: Effect = { type: 'finish', ending, report, commit: decider.commit };
  return { state: decider, effects: [finish] };
}

export const decisionEntry = (decider: Member): Entry => entryOf(decider, 'Decision', true);
