import type { Care, Effort, Shape } from '@/lib/core/words';

export type Steering = Partial<Shape> & { budgetUsd?: number };

export interface PlanRequest {
  need: string;
  care: Care;
  notes: string;
  /** Unset: the planner works it out from the need. */
  taskType?: string;
  hasReferee: boolean;
  hasRepository: boolean;
  pins: Steering;
  seeds: Steering;
  /** The pins are those of a member who has worked before, and not the owner's choice. */
  isFollowUp?: boolean;
  /** The most that a hire's manager can spare. */
  ceilingUsd?: number;
}

/** What is expected of one way to meet the need. */
export interface Forecast extends Shape {
  /** The shapes tried in turn until the referee passes. The first is this forecast's own. */
  ladder: Shape[];
  /** For each rung, its chance once those before it have failed. */
  rungChances?: number[];
  chance: { mean: number; low: number; high: number };
  expectedCostUsd: number;
  /** How many measured rows stand behind it. */
  rows: number;
  why: string;
}

export interface Plan extends Forecast {
  taskType: string;
  effort: Effort;
  budgetUsd: number;
  reasons: string[];
  /** By model id, for those who put a shape into words with no catalog at hand. */
  labels?: Record<string, string>;
  /** The best solo that the same money buys; null when that is the pick. */
  solo: Forecast | null;
  runnersUp: Forecast[];
  moreWouldBuy: string | null;
}

/** What a model made of the need. Code does the planning. */
export interface Assessment {
  taskType: string;
  difficulty: 'easy' | 'typical' | 'hard';
  /** Whether the work splits into parts that different people could do apart. */
  divisible: boolean;
}
