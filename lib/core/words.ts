/** The vocabulary that code, screens and docs share. */

export const CARES = ['light', 'medium', 'high', 'xhigh', 'max'] as const;
export type Care = (typeof CARES)[number];

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

export const PATTERNS = [
  'solo',
  'ceo',
  'committee',
  'vote',
  'market',
  'rotation',
  'manager',
  'review',
  'crew',
] as const;
/** These three run other shapes, and cannot be pinned. */
export type PatternName = (typeof PATTERNS)[number] | 'acceptance' | 'trial' | 'calibration';

export interface Shape {
  pattern: PatternName;
  model: string;
  width: number;
}

export type AgentStatus = 'working' | 'idle' | 'waiting' | 'held';
export type RunStatus = 'running' | 'waiting' | 'held' | 'done' | 'failed' | 'stopped';
export type Outcome = 'pass' | 'fail' | 'unverified';

/** How a turn, or a whole assignment, came to its end. */
export type Ending = 'finished' | 'stopped' | 'failed';
export type TrafficKind = 'started' | 'directive' | 'note' | Ending;

export const LEAD = 'lead';
export const OWNER = 'owner';
export const HEADCOUNT = 'headcount';

export const hasEnded = (status: RunStatus): boolean =>
  status === 'done' || status === 'failed' || status === 'stopped';
