import type { Money } from '@/lib/core/money';
import type { Ending } from '@/lib/core/words';
import type { PayoffRow } from '@/lib/payoff/row';
import type { DeliveryErrand } from '@/lib/supervisor/delivery/types';

// How far agents and chores have come. All of it is stored, so any process can take the next step.

export type Purpose = 'work' | 'wrap-up' | 'summary';

/** The next thing an agent's turn does. */
export type Next =
  | {
      do: 'call';
      /** It has been told that the money is gone, so its next reply is a handover. */
      wrappingUp?: true;
      /** What it handed over at a hold, until it is back at work. */
      handover?: string;
    }
  | {
      do: 'tools';
      /** The last reply's calls that have no result yet. The first may have run, unless it is `parked`. */
      pending: string[];
      parked?: true;
      /** The owner has approved the first. */
      permitted?: true;
      /** The reply was the wrap-up call, so a hold follows. */
      handover?: string;
    }
  | { do: 'end'; ending: Ending; report: string; patch?: string }
  | { do: 'hold'; handover: string; reported?: boolean };

/** Why an agent is waiting or held. */
export type Wait =
  /** Its workers, or the answer to a question. */
  | { on: 'others' }
  /** The owner's leave for a tool call. */
  | { on: 'card' }
  /** Money that other calls have reserved. */
  | { on: 'reservations'; needs: Money }
  | { on: 'budget'; needs: Money; handover: string }
  | { on: 'repair' };

/** Whether a letter wakes its reader. Reports wake it `soon`, so that a burst of them is one wake. */
export type Wakes = 'never' | 'soon' | 'now';

/** What must happen to an agent's checkout before its next step. */
export interface Move {
  how: 'merge' | 'reset';
  commit: string;
  /** For a reset: a commit to merge in afterwards. */
  thenMerge?: string;
}

export interface Question {
  text: string;
  options: string[];
  recommendation: string;
  /** A manager's handle, or null once it is a card. */
  askedOf: string | null;
}

/** A payoff row but for its outcome. */
export interface Attempt {
  key: string;
  row: Omit<PayoffRow, 'success' | 'anchor' | 'at'>;
}

export type Errand =
  | { do: 'plan' }
  | { do: 'begin' }
  | { do: 'baseline'; assignmentId: string }
  | { do: 'check'; assignmentId: string; handle: string; commit: string }
  | { do: 'conclude'; assignmentId: string }
  | { do: 'save'; agentId: string }
  | { do: 'reclaim' }
  | { do: 'job'; assignmentId: string; job: string; input: unknown }
  | DeliveryErrand;
