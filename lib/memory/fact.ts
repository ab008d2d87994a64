import type { Finding } from './finding';

export const MAX_FACT_LENGTH = 1000;
export const MAX_CITES = 8;

/** What stands behind a fact, as agents and the owner are told. */
export const VOUCHERS = {
  referee: 'proven by the referee',
  pattern: 'recorded by a team at its gates',
  agent: 'the word of an agent whose work passed',
  owner: 'vouched for by the owner',
} as const;
export type Voucher = keyof typeof VOUCHERS;

export type Place = Finding['cites'][number];

/** A place together with what was there, so that a change to it can be told from a move. */
export interface Cite extends Place {
  /** Null when the lines could not be read. */
  quote: string[] | null;
  /** How often the file held these lines. */
  copies: number;
}

/** A fact is never rewritten. An edit or a correction is a new one that supersedes it. */
export type Standing = 'current' | 'superseded' | 'forgotten';

/** A fact as it stands at one commit. */
export interface Fact {
  id: string;
  position: number;
  kind: Finding['kind'];
  text: string;
  cites: Place[];
  stale: boolean;
  vouchedBy: Voucher;
  standing: Standing;
  runId: string | null;
  createdAt: string;
}

/** Where a finding's lines can be read. With a `base`, it cites whatever changed since. */
export interface Origin {
  teamId: string;
  commit: string;
  base?: string;
}

export const formatPlace = ({ path, line, endLine = line }: Place): string =>
  `${path}:${line}${endLine > line ? `-${endLine}` : ''}`;

export const labelOf = ({ vouchedBy, createdAt, stale }: Fact): string =>
  `${VOUCHERS[vouchedBy]}, ${createdAt.slice(0, 10)}${stale ? ', STALE' : ''}`;
