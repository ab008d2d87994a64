import { groupBy } from '@/lib/payoff/group';
import { maxBy } from '@/lib/planner/maths';
import { DRAWS, drawWorth } from './posterior';
import { type Reading, readingsOf } from './readings';
import type { Score } from './types';

// Shapes race over the same tasks. Each is worth value × its chance of success − its cost, as in the planner.

/** No shape is dropped on fewer shared tasks. */
export const LEAST_TASKS = 5;
/** What dropping shapes may be expected to lose on each task, all told, as a share of a success. */
const NEGLIGIBLE_LOSS = 0.003;

/** The mean over the draws. */
function expected(amount: (draw: number) => number): number {
  let total = 0;
  for (let draw = 0; draw < DRAWS; draw++) total += amount(draw);
  return total / DRAWS;
}

export class Race {
  /** The shape that is expected to be worth most. Undefined until two have tried the same task. */
  readonly leader: string | undefined;
  private readonly byShape: Map<string, Map<string, Score>>;
  private readonly readings: Reading[];
  private readonly worth: Map<string, Float64Array>;

  constructor(
    readonly shapes: string[],
    scores: Score[],
    private readonly successUsd: number,
    /** A shape's cost, in solo attempts by its model. */
    solosIn: (shape: string) => number = () => 1,
  ) {
    const groups = [...groupBy(scores, (score) => score.shape)];
    this.byShape = new Map(
      groups.map(([shape, own]) => [shape, new Map(own.map((each) => [each.task, each]))]),
    );
    this.readings = readingsOf(shapes.flatMap((shape) => this.resultsOf(shape)));
    this.worth = drawWorth(this.readings, successUsd, solosIn);
    this.leader = maxBy(this.worth, ([, draws]) => expected((draw) => draws[draw] ?? 0))?.[0];
  }

  resultsOf(shape: string): Score[] {
    return [...(this.byShape.get(shape)?.values() ?? [])].filter((score) => score.success !== null);
  }

  /** How much more than the leader a shape is worth, in each draw. */
  private gainOf(shape: string): (draw: number) => number {
    const [own, leader] = [this.worth.get(shape), this.worth.get(this.leader ?? shape)];
    return (draw) => (own?.[draw] ?? 0) - (leader?.[draw] ?? 0);
  }

  /** The chance that none of these shapes is worth more than the leader. */
  sureness(rivals = this.shapes): number {
    const gains = rivals.filter((rival) => this.worth.has(rival)).map((rival) => this.gainOf(rival));
    return expected((draw) => Number(gains.every((gain) => gain(draw) <= 0)));
  }

  /** The leader and all that may yet beat it. One that was dropped comes back if the leader falters. */
  contenders(): string[] {
    const negligibleUsd = (NEGLIGIBLE_LOSS * this.successUsd) / (this.shapes.length - 1);
    return this.shapes.filter((shape) => {
      const tasks = this.readings.find((reading) => reading.shape === shape)?.tasks ?? 0;
      if (shape === this.leader || tasks < LEAST_TASKS) return true;
      const gain = this.gainOf(shape);
      return expected((draw) => Math.max(0, gain(draw))) > negligibleUsd;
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
