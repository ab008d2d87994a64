import { normalDistribution } from 'simple-statistics';
import { groupBy } from '@/lib/payoff/group';
import { varianceOf } from '@/lib/payoff/statistics';
import { maxBy, sumBy } from '@/lib/planner/maths';
import type { Score } from './types';

// Shapes race over the same tasks. Each is worth value × its chance of success − its cost, as in the planner.

/** No shape is dropped on fewer shared tasks. */
export const LEAST_TASKS = 5;
/** A shape leaves once dropping it is expected to lose less than this share of a success on each task. */
const NEGLIGIBLE_LOSS = 0.003;

/** One shape set against another, on the tasks that both have a result for. */
export interface Duel {
  tasks: number;
  /** The first's success rate and cost, minus the second's. */
  success: number;
  costUsd: number;
  /** The second's mean cost. */
  rivalCostUsd: number;
  /** How much more the first is worth on each task, with its standard error. */
  leadUsd: number;
  errorUsd: number;
}

export const chanceOfLead = ({ leadUsd, errorUsd }: Duel): number =>
  normalDistribution(leadUsd, 0, errorUsd, true);

/** What choosing the second is expected to lose, for the chance that the first is the better. */
function lossWithout(duel: Duel): number {
  const density = normalDistribution(duel.leadUsd / duel.errorUsd, 0, 1);
  return duel.leadUsd * chanceOfLead(duel) + duel.errorUsd * density;
}

export class Race {
  private readonly byShape: Map<string, Map<string, Score>>;

  constructor(
    readonly shapes: string[],
    scores: Score[],
    private readonly successUsd: number,
  ) {
    const groups = [...groupBy(scores, (score) => score.shape)];
    this.byShape = new Map(
      groups.map(([shape, own]) => [shape, new Map(own.map((each) => [each.task, each]))]),
    );
  }

  resultsOf(shape: string): Score[] {
    return [...(this.byShape.get(shape)?.values() ?? [])].filter((score) => score.success !== null);
  }

  duel(shape: string, rival: string): Duel {
    const pairs = this.resultsOf(shape).flatMap((own) => {
      const other = this.byShape.get(rival)?.get(own.task);
      return other && other.success !== null ? [{ own, other }] : [];
    });
    const leads = pairs.map(({ own, other }) => Number(own.success) - Number(other.success));
    const costs = pairs.map(({ own, other }) => own.costUsd - other.costUsd);
    const count = Math.max(1, pairs.length);
    // One more win for each side (Bonett and Price), so that a short run of agreement is not taken for certainty.
    const padded = pairs.length + 2;
    const lead = sumBy(leads, Number) / padded;
    const leadVariance = ((sumBy(leads, Math.abs) + 2) / padded - lead ** 2) / padded;
    const costUsd = sumBy(costs, Number) / count;
    return {
      tasks: pairs.length,
      success: sumBy(leads, Number) / count,
      costUsd,
      rivalCostUsd: sumBy(pairs, ({ other }) => other.costUsd) / count,
      leadUsd: this.successUsd * lead - costUsd,
      errorUsd: Math.sqrt(this.successUsd ** 2 * leadVariance + varianceOf(costs) / count),
    };
  }

  /** The shape that is expected to lose least against its most dangerous rival. Undefined until one has a result. */
  leader(): string | undefined {
    const measured = this.shapes.filter((shape) => this.resultsOf(shape).length > 0);
    const risk = (shape: string) =>
      Math.max(0, ...measured.map((rival) => (rival === shape ? 0 : lossWithout(this.duel(rival, shape)))));
    return maxBy(measured, (shape) => -risk(shape));
  }

  /** The leader and all that may yet beat it. One that was dropped comes back if the leader falters. */
  contenders(): string[] {
    const leader = this.leader();
    return this.shapes.filter((shape) => {
      if (leader === undefined || shape === leader) return true;
      const duel = this.duel(shape, leader);
      return duel.tasks < LEAST_TASKS || lossWithout(duel) > NEGLIGIBLE_LOSS * this.successUsd;
    });
  }

  /** The attempts that can still change the answer, task by task. Empty when the race is over. */
  remaining(tasks: string[], canRun: (shape: string) => boolean): { task: string; shapes: string[] }[] {
    const contenders = this.contenders();
    if (contenders.length < 2) return [];
    const runners = contenders.filter(canRun);
    return tasks
      .map((task) => ({ task, shapes: runners.filter((shape) => !this.byShape.get(shape)?.has(task)) }))
      .filter(({ shapes }) => shapes.length > 0);
  }
}
