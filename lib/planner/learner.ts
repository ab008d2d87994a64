import type { Shape } from '@/lib/core/words';
import type { PayoffRow } from '@/lib/payoff/row';
import { digest } from './digest';
import { estimator } from './estimate';
import { NO_EVIDENCE } from './evidence';
import { entry, sumBy } from './maths';
import { NO_SLANT, solosWorth, unpricedPrior } from './priors';
import { select } from './select';
import { type RecordedShape, shapeKey } from './shapes';

/** Refitting after every task would take time that grows with the square of the file. */
const REFIT_AT_GROWTH = 1.05;

/** A replay cannot choose the effort, so a row costs what it says. */
const atFaceValue = (row: PayoffRow): PayoffRow => (row.effort ? { ...row, effort: null } : row);

/** A replay's planner: the selection that runs use, over models that are known only by their rows. */
export class Learner {
  private readonly rows: PayoffRow[];
  private tasks: number;
  private belief: ReturnType<Learner['refit']>;

  constructor(
    history: PayoffRow[][],
    private readonly successUsd: number,
    private readonly hasReferee: boolean,
  ) {
    this.rows = history.flat().map(atFaceValue);
    this.tasks = history.length;
    this.belief = this.refit();
  }

  ladderFor(taskType: string, offered: RecordedShape[]): RecordedShape[] {
    if (this.tasks > this.belief.tasks * REFIT_AT_GROWTH) this.belief = this.refit();
    const { evidence, estimate, ladders } = this.belief;
    const shapes = offered.toSorted((a, b) => (shapeKey(a) < shapeKey(b) ? -1 : 1));
    return entry(ladders, [taskType, ...shapes.map(shapeKey)].join('\n'), () => {
      const { pick } = select({
        estimates: shapes.map((shape) => estimate(taskType, shape)),
        evidence: evidence.get(taskType) ?? NO_EVIDENCE,
        slant: NO_SLANT,
        successUsd: this.successUsd,
        hasReferee: this.hasReferee,
      });
      return pick.ladder.rungs.map((rung) => rung.estimate.shape);
    });
  }

  /** Takes in one task's attempts, each as a run would record it: conditional on the failures before it. */
  learn(attempts: PayoffRow[]): void {
    // Only solos are followed by another rung.
    const rungs = attempts.map(({ model }): Shape => ({ pattern: 'solo', model, width: 1 }));
    attempts.forEach((row, rung) => {
      const failedRungs = rung === 0 ? row.failedRungs : rungs.slice(0, rung);
      this.rows.push({ ...atFaceValue(row), failedRungs });
    });
    this.tasks += 1;
  }

  private refit() {
    // The present is the date of the latest row known, so that a replay gives the same result any day.
    const now = new Date(this.rows.reduce((latest, { at }) => Math.max(latest, at?.getTime() ?? 0), 0));
    const evidence = digest(this.rows, now);
    const priced = this.rows.filter((row) => row.costUsd !== null);
    const soloCostUsd = sumBy(priced, (row) => row.costUsd ?? 0) / (sumBy(priced, solosWorth) || 1);
    const estimate = estimator(evidence, unpricedPrior(soloCostUsd));
    return { tasks: this.tasks, evidence, estimate, ladders: new Map<string, RecordedShape[]>() };
  }
}
