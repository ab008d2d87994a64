import type { LeftOut, Suspect } from '@/lib/workspace/strays/types';

/** What Headcount has found in one member's work in a run, and what has been said about it. */
export interface SeatStrays {
  /** One for each of its checkouts that held any, oldest first. */
  leftOut: LeftOut[];
  /** Its last saved commit in this run. */
  saved?: string;
  /** It has saved work that has not been looked over. */
  isDue?: boolean;
  /** The findings that it has been told of. */
  told: string[];
  /** The report that it had made when it was told, until its turn ends. */
  report?: string;
  /** What it answered when it was last told of suspects. */
  reply?: string;
  /** The last that the owner was told of its files. */
  announced?: string;
}

export interface MembersLeftOut extends LeftOut {
  handle: string;
}

/** Cards stored before these were looked for have none. */
export interface CardStrays {
  suspects?: Suspect[];
  /** What members said when the suspects were put to them. */
  replies?: { handle: string; text: string }[];
  leftOut?: MembersLeftOut[];
}
