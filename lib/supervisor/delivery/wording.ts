import { adviseOn } from '@/lib/supervisor/strays/wording';
import { verdictOf } from '@/lib/verify/verdict';
import type { DeployAttempt, MergeDetail } from './types';

// What delivery advises and reports, in the same words on cards, pages and the command line.

/** `judged` is a verdict on the work that outranks its referee's. */
export function recommend(detail: MergeDetail, judged?: 'pass' | 'fail'): string {
  const { after, conflicts, branch, recommendation, nextModel } = detail;
  if (conflicts.length > 0) return `Send it back: it conflicts with newer commits on ${branch}.`;
  const { result } = verdictOf(detail);
  if (result === 'fail') return 'The referee fails on this commit. Send it back, unless you know why.';
  if (judged === 'fail') return 'This work has been judged wrong. Send it back, or deny it.';
  if (detail.suspects?.length) return adviseOn(detail.suspects);
  if (judged === 'pass') return 'Merge. You have judged this work right.';
  if (result === 'checks-changed') {
    const otherwise = nextModel
      ? 'deny the work as wrong, and the next model tries'
      : 'send it back for a fix, or deny it as wrong to end the job';
    return `Read the changes to the checks first. If your need calls for them, approve. If not, ${otherwise}.`;
  }
  if (recommendation) return recommendation;
  if (!after) return 'Nothing has checked this work, so read the diff before you merge.';
  return result === 'pass'
    ? 'Merge. The referee failed before the work and passes on this commit.'
    : 'No regressions, but the referee proves nothing new. Read the diff.';
}

export const isLive = (last: DeployAttempt | null): boolean =>
  last?.step === 'check' && last.ending === 'passed';

const DEPLOY_STATES: Record<DeployAttempt['step'], Record<DeployAttempt['ending'], string>> = {
  command: {
    running: 'the deploy command is running',
    passed: 'it is deployed, and has not been checked',
    failed: 'the deploy command failed',
    interrupted: 'Headcount stopped during the deploy command, which may have run or still be running',
  },
  check: {
    running: 'the live check is running',
    passed: 'the live check passed',
    failed: 'the live check failed',
    interrupted: 'Headcount stopped during the live check',
  },
};

export const deployState = (last: DeployAttempt | null): string =>
  `${isLive(last) ? 'Verified' : 'Not verified'} live: ${last ? DEPLOY_STATES[last.step][last.ending] : 'it has not been deployed'}.`;
