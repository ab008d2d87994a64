import { describe, expect, test } from 'vitest';
import type { Shape } from '@/lib/core/words';
import type { PlanRequest } from '@/lib/planner/types';
import { type Contender, daysAgo, onOtherTasks, planFor, record, simulate, solo, team } from './fixtures';

const ALONE: Contender = { shape: solo('medium'), chance: 0.55, costUsd: 0.3 };
const led = (chance: number): Contender => ({ shape: team('ceo', 'medium'), chance, costUsd: 0.9 });
const WORLDS = 200;

function shareWithTeam(contenders: Contender[], tasks: number, overrides: Partial<PlanRequest>): number {
  const plans = Array.from({ length: WORLDS }, (_, seed) =>
    planFor(overrides, simulate(contenders, tasks, seed)),
  );
  return plans.filter((plan) => plan.pattern !== 'solo').length / WORLDS;
}

describe('in seeded simulations', () => {
  // With the model pinned and a success worth far more than any cost, only the proof holds a team back.
  const tempted = { care: 'max', pins: { model: 'medium' } } as const;

  test.each([false, true])('a team that truly wins is adopted (referee: %s)', (hasReferee) => {
    expect(shareWithTeam([ALONE, led(0.75)], 200, { care: 'high', hasReferee })).toBeGreaterThan(0.95);
  });

  test.each([5, 20, 100, 400])(
    'a team that equals solo is chosen in under one plan in 20, on %i tasks',
    (tasks) => {
      expect(shareWithTeam([ALONE, led(0.55)], tasks, tempted)).toBeLessThan(0.05);
    },
  );

  test('nine equal teams are together chosen in under one plan in 20', () => {
    const shapes: Shape[] = (['ceo', 'committee', 'vote'] as const).flatMap((pattern) =>
      [3, 5, 9].map((width) => team(pattern, 'medium', width)),
    );
    const equals = shapes.map((shape) => ({ ...led(0.55), shape }));
    expect(shareWithTeam([ALONE, ...equals], 100, tempted)).toBeLessThan(0.05);
  });

  test('light care rarely gets a team, even one that wins', () => {
    expect(shareWithTeam([ALONE, led(0.75)], 200, { care: 'light' })).toBeLessThan(0.05);
  });
});

describe('a team that beats its own model', () => {
  const alone = record(solo('medium'), 55, 100, 0.3);
  const together = record(team('ceo', 'medium'), 80, 100, 0.9);
  const care = 'high';

  test('is picked, with its lead in the reasons and the best solo beside it', () => {
    const plan = planFor({ care }, [...alone, ...together]);
    expect(plan).toMatchObject({ ...team('ceo', 'medium'), rows: 100, solo: { pattern: 'solo' } });
    expect(plan.reasons[0]).toContain('+25.0 points against medium alone, on the same tasks');
  });

  test('is picked on other tasks than solo met, too', () => {
    const plan = planFor({ care }, [...alone, ...onOtherTasks(together, 'other')]);
    expect(plan.reasons[0]).toMatch(/earned its width.*on different tasks/);
  });

  test('does not give way to a ladder of untried models', () => {
    const plan = planFor({ care, hasReferee: true }, [
      ...alone,
      ...record(team('ceo', 'medium'), 70, 100, 0.9),
    ]);
    expect(plan.pattern).toBe('ceo');
    expect(plan.solo?.why).toContain('that is a guess');
  });

  test('is passed over when the same money buys a solo that does as well', () => {
    const rows = [...alone, ...together, ...record(solo('large'), 79, 100, 0.9)];
    expect(planFor({ care }, rows)).toMatchObject(solo('large'));
  });

  test('is passed over when the budget cannot run it, and is what more would buy', () => {
    const plan = planFor({ care, pins: { budgetUsd: 0.6 } }, [...alone, ...together]);
    expect(plan.pattern).toBe('solo');
    expect(plan.moreWouldBuy).toContain('a leader with 2 advisers on medium');
  });

  test('must prove itself again once its rows are years old', () => {
    const old = [...alone, ...together].map((row) => ({ ...row, at: daysAgo(720) }));
    expect(planFor({ care }, old).pattern).toBe('solo');
  });

  test('proves nothing against a solo that met only failed tasks', () => {
    const later = alone.map((row) => ({ ...row, failedRungs: [solo('small')] }));
    expect(planFor({ care, pins: { model: 'medium' } }, [...later, ...together]).pattern).toBe('solo');
  });
});
