import { describe, expect, test } from 'vitest';
import { CARES } from '@/lib/core/words';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';
import { DEFAULT_CARE_VALUES } from '@/lib/planner/care';
import { CATALOG, modelsOf, planFor, priced, record, solo, team } from './fixtures';

describe('with no rows', () => {
  test('a need with a referee gets a ladder from the cheapest model up', () => {
    const plan = planFor({ hasReferee: true, care: 'high' });
    expect(modelsOf(plan)).toEqual(['small', 'medium', 'large']);
    expect(plan).toMatchObject({ ...solo('small'), rows: 0, solo: null, moreWouldBuy: null });
    expect(plan.budgetUsd).toBeGreaterThan(3 * plan.expectedCostUsd);
    expect(plan.reasons[0]).toMatch(/^Try small, then medium, then large, until the referee passes/);
  });

  test('a need without a referee gets one solo attempt, on a stronger model as care rises', () => {
    const plans = (['light', 'medium', 'max'] as const).map((care) => planFor({ care }));
    expect(plans.map((plan) => plan.ladder)).toEqual([[solo('small')], [solo('medium')], [solo('large')]]);
    expect(plans.map((plan) => plan.effort)).toEqual(['low', 'medium', 'max']);
  });

  test.each([true, false])('the shipped catalog gets a solo and a modest cap (referee: %s)', (hasReferee) => {
    for (const care of CARES) {
      const plan = planFor({ care, hasReferee }, [], { catalog: DEFAULT_CATALOG });
      expect(plan.pattern).toBe('solo');
      expect(plan.budgetUsd).toBeGreaterThanOrEqual(0.25);
      expect(plan.budgetUsd).toBeLessThanOrEqual(DEFAULT_CARE_VALUES[care]);
    }
  });

  test('the value that the owner gives a care decides the shape', () => {
    const careValues = { ...DEFAULT_CARE_VALUES, light: 500 };
    expect(planFor({ care: 'light' }, [], { careValues }).model).toBe('large');
  });

  test('a free local model starts the ladder', () => {
    const catalog = [...CATALOG, { ...priced('local', 0), baseUrl: 'http://localhost:8080' }];
    expect(planFor({ hasReferee: true }, [], { catalog }).model).toBe('local');
  });

  test('a team is shown beside the pick, as untested', () => {
    const shown = planFor().runnersUp.find((forecast) => forecast.pattern !== 'solo');
    expect(shown?.why).toMatch(/^Untested/);
    expect(planFor({ pins: { pattern: 'rotation' } }).reasons.join()).toContain('Rotation is untested');
  });

  test('a need assessed as hard is forecast to cost more and succeed less', () => {
    const pins = solo('medium');
    const hard = planFor({ pins }, [], {
      assessment: { taskType: 'bugfix', difficulty: 'hard', divisible: false },
    });
    expect(hard.chance.mean).toBeLessThan(planFor({ pins }).chance.mean);
    expect(hard.expectedCostUsd).toBeGreaterThan(planFor({ pins }).expectedCostUsd);
  });

  test('the task type is the one given, else the one assessed, else a guess from the need', () => {
    const assessment = { taskType: 'research', difficulty: 'typical', divisible: false } as const;
    expect(planFor({ taskType: 'ours' }, [], { assessment }).taskType).toBe('ours');
    expect(planFor({ taskType: undefined }, [], { assessment }).taskType).toBe('research');
    expect(planFor({ taskType: undefined, need: 'Rename the module' }).taskType).toBe('refactor');
  });
});

describe('pins', () => {
  test('a pinned width gets the default team, on the model that a solo would get', () => {
    const plan = planFor({ pins: { width: 4 } });
    expect(plan).toMatchObject(team('ceo', 'medium', 4));
    expect(plan.solo?.pattern).toBe('solo');
  });

  test.each([
    [{ pattern: 'solo', width: 3 }, /contradict.*width of 1, not 3/],
    [{ pattern: 'vote', width: 1 }, /contradict.*2 to 50, not 1/],
    [{ pattern: 'market' }, /needs a referee/],
    [{ pattern: 'swarm' }, /Unknown pattern "swarm"/],
    [{ model: 'nobody' }, /Unknown model "nobody"/],
    [{ width: 2.5 }, /whole number/],
    [{ width: 51 }, /at most 50/],
    [{ budgetUsd: 0 }, /above zero/],
    [{ budgetUsd: Number.NaN }, /above zero/],
  ])('%o is refused with its cause', (pins, message) => {
    expect(() => planFor({ pins: pins as never })).toThrow(message);
  });

  test('a manager is never chosen unasked, however well it has done', () => {
    const rows = [
      ...record(team('manager', 'medium', 1), 200, 200, 0.1),
      ...record(solo('medium'), 50, 200, 1),
    ];
    expect(planFor({}, rows).pattern).toBe('solo');
    expect(planFor({ pins: { pattern: 'manager' } }, rows).pattern).toBe('manager');
  });
});

describe('budgets', () => {
  test('a short budget gets a shorter ladder, still cheapest first, and hears what more would buy', () => {
    const plan = planFor({ hasReferee: true, care: 'high', pins: { budgetUsd: 0.6 } });
    expect(modelsOf(plan)).toEqual(['small', 'medium']);
    expect(plan.moreWouldBuy).toMatch(/would buy small, then medium, then large/);
  });

  test('a budget too small for anything gets the cheapest shape and a warning', () => {
    const plan = planFor({ pins: { budgetUsd: 0.001 } });
    expect(plan).toMatchObject({ model: 'small', budgetUsd: 0.001 });
    expect(plan.reasons.at(-1)).toContain('tight');
  });

  test('a hire asks for no more than its manager can spare', () => {
    const plan = planFor({ pins: { budgetUsd: 5 }, ceilingUsd: 0.2 });
    expect(plan).toMatchObject({ model: 'small', budgetUsd: 0.2 });
    expect(plan.reasons.at(-1)).toContain('all that the manager can spare');
  });
});

describe('seeds', () => {
  const seeds = { pattern: 'committee' } as const;
  const equalOver = (tasks: number) => [
    ...record(solo('medium'), 0.8 * tasks, tasks, 0.3),
    ...record(team('committee', 'medium'), 0.8 * tasks, tasks, 1.2),
  ];

  test('a seed is followed at first and fades as its rows arrive', () => {
    const patterns = [0, 5, 30, 100].map((tasks) => planFor({ seeds }, equalOver(tasks)).pattern);
    expect(patterns).toEqual(['committee', 'committee', 'solo', 'solo']);
    expect(planFor({ seeds }, equalOver(30)).reasons.join()).toContain('The seed has faded');
  });

  test('a seed gives way to a pin, and the plan says so', () => {
    const plan = planFor({ seeds, pins: { pattern: 'solo' } });
    expect(plan.pattern).toBe('solo');
    expect(plan.reasons.join()).toContain('A seed was set aside');
  });

  test('a seeded budget is the cap at first, and moves to the computed cap', () => {
    const capWith = (tasks: number, budgetUsd?: number) =>
      planFor({ pins: solo('medium'), seeds: { budgetUsd } }, equalOver(tasks)).budgetUsd;
    expect(capWith(0, 37)).toBe(37);
    expect(capWith(5, 37)).toBeLessThan(37);
    expect(capWith(5, 37)).toBeGreaterThan(capWith(5));
    expect(capWith(30, 37)).toBe(capWith(30));
  });

  test('a small seeded budget gets a shape that fits it', () => {
    expect(planFor({ care: 'max', seeds: { budgetUsd: 0.2 } })).toMatchObject({
      model: 'small',
      budgetUsd: 0.2,
    });
  });
});

test('a crew’s cap follows the models of its roles, and its lead is the model that a solo would be', () => {
  const crewOn = (model: string, pins = {}) =>
    planFor({ pins: { pattern: 'crew', ...pins } }, [], {
      crew: { scout: model, builder: model, tester: model, reviewer: model, blocker: model },
    });
  const soloUsd = (model: string) => planFor({ pins: solo(model) }).expectedCostUsd;
  const cheaplyLed = crewOn('large', { model: 'small' });
  expect(cheaplyLed.expectedCostUsd).toBeCloseTo(soloUsd('small') + 4 * soloUsd('large'));
  expect(cheaplyLed.budgetUsd).toBeGreaterThan(3 * cheaplyLed.expectedCostUsd);
  expect(crewOn('large').model).toBe(planFor().model);
});
