import type { Plan } from '@/lib/planner/types';
import type { Check, FileChange } from '@/lib/workspace/types';

export interface Hold {
  handle: string;
  /** The agent's own account of what is done and what is left. */
  handover: string;
}

/** What each kind of card shows, and so what an approval is bound to. */
export type CardDetail =
  | { kind: 'plan'; need: string; plan: Plan }
  | { kind: 'hire'; assignmentId: string; handle: string; need: string; plan: Plan }
  | { kind: 'budget'; raisesCap: boolean; holds: Hold[]; buys: string }
  | { kind: 'question'; question: string; options: string[] }
  | { kind: 'command'; command: string }
  | { kind: 'host'; host: string; url: string }
  | { kind: 'loop'; handle: string }
  /** Something outside the team is broken: the provider, the key, the project's set-up. */
  | { kind: 'retry'; cause: string }
  | {
      kind: 'merge';
      commit: string;
      branch: string;
      files: FileChange[];
      before: Check | null;
      after: Check | null;
      report: string;
    };

export type CardKind = CardDetail['kind'];
export type CardStatus = 'open' | 'approved' | 'denied' | 'withdrawn';
