import { groupBy } from '@/lib/payoff/group';
import { sumBy } from '@/lib/planner/maths';
import type { Score } from './types';

export interface Measure {
  mean: number;
  variance: number;
}

/** What one shape's own results say, once the ease and size of the tasks that it met are taken out. */
export interface Reading {
  shape: string;
  /** How many of its tasks another shape has tried too. */
  tasks: number;
  success: Measure;
  costUsd: Measure;
}

const ROUNDS = 6;
/** One more task on which it differs from the rest, so that a short run of agreement is not taken for certainty. */
const PADDING = 0.5;

interface Effect {
  success: number;
  cost: number;
  attempts: Attempt[];
}

interface Attempt {
  score: Score;
  shape: Effect;
  task: Effect;
}

/** Success is the shape's effect plus the task's, and cost is their product. Fits one side, given the other. */
function refit(effect: Effect, other: 'shape' | 'task'): void {
  let [success, spentUsd, size] = [0, 0, 0];
  for (const attempt of effect.attempts) {
    success += Number(attempt.score.success) - attempt[other].success;
    spentUsd += attempt.score.costUsd;
    size += attempt[other].cost;
  }
  effect.success = success / (effect.attempts.length || 1);
  if (size > 0) effect.cost = spentUsd / size;
}

function readingOf(name: string, { success, cost, attempts }: Effect): Reading {
  // A task's effect was fitted to these same attempts, which hides part of their scatter.
  const scatter = (miss: (attempt: Attempt) => number) =>
    sumBy(attempts, (attempt) => miss(attempt) ** 2 / (1 - 1 / attempt.task.attempts.length));
  const successScatter = scatter(({ score, task }) => Number(score.success) - success - task.success);
  const costScatter = scatter(({ score, task }) => score.costUsd - cost * task.cost);
  const tasks = attempts.length;
  return {
    shape: name,
    tasks,
    success: { mean: success, variance: (successScatter + PADDING) / tasks / (tasks + 1) },
    costUsd: { mean: cost, variance: costScatter / tasks ** 2 },
  };
}

/**
 * Fits every shape and task together, so that one dropped after a few easy tasks gets no credit for them.
 * A task that one shape alone has tried says nothing, and a shape with only such tasks has no reading.
 */
export function readingsOf(results: Score[]): Reading[] {
  const shapes = new Map<string, Effect>();
  const tasks: Effect[] = [];
  for (const scores of groupBy(results, ({ task }) => task).values()) {
    if (scores.length < 2) continue;
    const task: Effect = { success: 0, cost: 1, attempts: [] };
    tasks.push(task);
    for (const score of scores) {
      const shape = shapes.get(score.shape) ?? { success: 0, cost: 0, attempts: [] };
      shapes.set(score.shape, shape);
      const attempt = { score, shape, task };
      shape.attempts.push(attempt);
      task.attempts.push(attempt);
    }
  }
  for (let round = 0; round < ROUNDS; round++) {
    if (round > 0) for (const task of tasks) refit(task, 'shape');
    for (const shape of shapes.values()) refit(shape, 'task');
  }
  return [...shapes].map(([name, effect]) => readingOf(name, effect));
}
