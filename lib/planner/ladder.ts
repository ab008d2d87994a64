import { afterFailure, type Curve, dot } from './difficulty';
import type { Estimate } from './estimate';
import type { SharedTask, TypeEvidence } from './evidence';
import { Tally } from './history';
import { entry, logistic, logit, shrink } from './maths';
import { isSolo, type RecordedShape } from './shapes';

/** One attempt, given that every rung before it failed. */
export interface Rung<S extends RecordedShape> {
  estimate: Estimate<S>;
  /** The chance that it is needed at all. */
  reach: number;
  chance: number;
  costUsd: number;
  /** Its cost on a middling task, wherever it stands in the ladder. */
  aloneUsd: number;
  /** How many rows that chance is worth. */
  strength: number;
}

/** How this need differs from others of its type. */
export interface Slant {
  logOdds: number;
  teamLogOdds: number;
  costFactor: number;
}

/** What the difficulty model's forecast of a later rung counts for, beside tasks that show it directly. */
const MODEL_TASKS = 15;
const MODEL_COST_TASKS = 20;

function tally(tasks: SharedTask[], { measured }: Estimate): Tally {
  const seen = new Tally();
  if (!measured) return seen;
  for (const task of tasks) {
    const attempt = task[measured.index];
    if (attempt) seen.add(attempt);
  }
  return seen;
}

/** In standard deviations. */
const SURPRISE = 3;

/**
 * The difficulty model is steadier than a count of a few tasks, so it stands until the count is further
 * off than luck explains, as when two models share a blind spot or cover each other's.
 */
function corrected(modelChance: number, { successes, weight }: Tally): number {
  const counted = shrink(successes, weight, modelChance, MODEL_TASKS);
  const luck = SURPRISE ** 2 * weight * Math.max(modelChance * (1 - modelChance), 0.05);
  const miss = (successes - weight * modelChance) ** 2;
  return miss > luck ? counted + (luck / miss) * (modelChance - counted) : modelChance;
}

/** Shapes tried in turn, with what is known of the tasks that get past them all. */
export class Ladder<S extends RecordedShape> {
  private left?: { mix: Curve; tasks: SharedTask[] };
  private readonly above = new Map<Estimate<S>, Ladder<S>>();

  private constructor(
    private readonly evidence: TypeEvidence,
    private readonly slant: Slant,
    private readonly below: Ladder<S> | null,
    readonly rungs: Rung<S>[],
    /** The chance that every rung fails. */
    readonly failure: number,
    readonly expectedCostUsd: number,
  ) {}

  static ground<S extends RecordedShape>(evidence: TypeEvidence, slant: Slant): Ladder<S> {
    return new Ladder<S>(evidence, slant, null, [], 1, 0);
  }

  get first(): Rung<S> {
    const [first] = this.rungs;
    if (!first) throw new Error('The ground has no rungs.');
    return first;
  }

  get chance(): number {
    return 1 - this.failure;
  }

  /** What this ladder is worth when a success is worth `successUsd`. */
  worth(successUsd: number): number {
    return successUsd * this.chance - this.expectedCostUsd;
  }

  /** This ladder with one more rung on top. */
  with(estimate: Estimate<S>): Ladder<S> {
    return entry(this.above, estimate, () => this.extend(estimate));
  }

  private extend(estimate: Estimate<S>): Ladder<S> {
    const { mix, tasks } = this.remaining();
    // A first rung's own rows are in its estimate already.
    const seen = tally(this.below ? tasks : [], estimate);
    const modelCost = estimate.costUsd * dot(mix, this.evidence.costCurve);
    const chance = corrected(dot(mix, estimate.chanceByDifficulty), seen);
    const rung: Rung<S> = {
      estimate,
      reach: this.failure,
      chance: logistic(
        logit(chance) + this.slant.logOdds + (isSolo(estimate.shape) ? 0 : this.slant.teamLogOdds),
      ),
      costUsd: shrink(seen.spentUsd, seen.costWeight, modelCost, MODEL_COST_TASKS) * this.slant.costFactor,
      aloneUsd: estimate.costUsd * this.slant.costFactor,
      strength: this.below ? Math.min(estimate.strength, seen.weight + MODEL_TASKS) : estimate.strength,
    };
    return new Ladder(
      this.evidence,
      this.slant,
      this,
      [...this.rungs, rung],
      this.failure * (1 - rung.chance),
      this.expectedCostUsd + this.failure * rung.costUsd,
    );
  }

  /** Worked out only for the few ladders that the search goes on to extend. */
  private remaining(): NonNullable<Ladder<S>['left']> {
    if (this.left) return this.left;
    const top = this.rungs.at(-1)?.estimate;
    if (!this.below || !top) {
      this.left = { mix: this.evidence.mix, tasks: this.evidence.sharedTasks };
      return this.left;
    }
    const before = this.below.remaining();
    const { measured } = top;
    const tasks = measured ? before.tasks.filter((task) => task[measured.index]?.success === false) : [];
    this.left = { mix: afterFailure(before.mix, top.chanceByDifficulty), tasks };
    return this.left;
  }
}
