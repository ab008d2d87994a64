import { probit } from 'simple-statistics';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import { CARES, type Care } from '@/lib/core/words';
import { type Interval, wilson } from '@/lib/payoff/statistics';
import { maxBy, sumBy } from '@/lib/planner/maths';
import { isSolo, shapeKey } from '@/lib/planner/shapes';
import { percent } from '@/lib/planner/wording';
import { chanceOfLead, Race } from './race';
import type { Calibration, Score } from './types';

/** How one shape has done. */
export interface Standing {
  label: string;
  tasks: number;
  solved: number;
  success: Interval;
  costUsd: number;
  /** Whether it may still be the best at the care that was asked about. */
  contends: boolean;
}

/** Which shape to use at one care. */
export interface Advice {
  care: Care;
  use: string;
  /** The chance that no other shape is worth more. */
  sure: number;
  /** Sentences: what it saves against the strongest solo, and what more money would settle. */
  saving: string;
  toSettle: string;
}

export interface Findings {
  sentence: string;
  standings: Standing[];
  advice: Advice[];
}

type Field = Pick<Calibration, 'care' | 'careValues' | 'entrants'>;

const SETTLED = 0.95;
const MOST_TASKS_WORTH_RUNNING = 300;
/** At this price for a success, cost only breaks ties. */
const PRICELESS_USD = 1e6;

const meanCost = (results: Score[]): number => sumBy(results, (score) => score.costUsd) / results.length;

export const raceAt = (care: Care, { entrants, careValues }: Field, scores: Score[]): Race =>
  new Race(
    entrants.map(({ shape }) => shapeKey(shape)),
    scores,
    careValues[care],
  );

/** It takes the duels for independent. They share the leader's luck, so this errs on the low side. */
export const sureOf = (race: Race, leader: string): number =>
  race.shapes.reduce(
    (all, rival) => (rival === leader ? all : all * chanceOfLead(race.duel(leader, rival))),
    1,
  );

type Name = (shape: string) => string;

function savingOf(race: Race, leader: string, strongest: string | undefined, name: Name): string {
  if (!strongest) return 'No solo has been measured to set it against.';
  if (strongest === leader) return 'It is the strongest solo, so it saves nothing.';
  const { costUsd, rivalCostUsd, success, tasks } = race.duel(leader, strongest);
  const share = rivalCostUsd > 0 ? ` (${Math.round((100 * Math.abs(costUsd)) / rivalCostUsd)}%)` : '';
  const money = `${costUsd > 0 ? 'costs' : 'saves'} ${formatUsd(Math.abs(costUsd))}${share}${costUsd > 0 ? ' more' : ''}`;
  const gap = Math.round(success * tasks);
  const solved = gap === 0 ? 'as many' : `${Math.abs(gap)} ${gap > 0 ? 'more' : 'fewer'}`;
  return `Against ${name(strongest)}, the strongest solo, it ${money} a task and solved ${solved} of ${plural(tasks, 'task')}.`;
}

function toSettle(race: Race, leader: string, name: Name): string {
  const rivals = race.shapes.filter((shape) => shape !== leader);
  const rival = maxBy(rivals, (shape) => chanceOfLead(race.duel(shape, leader)));
  const duel = rival && race.duel(leader, rival);
  if (!duel || chanceOfLead(duel) >= SETTLED) return 'More money is unlikely to change this.';
  // The error shrinks with the root of the number of tasks.
  const more = Math.ceil(duel.tasks * (((probit(SETTLED) * duel.errorUsd) / duel.leadUsd) ** 2 - 1));
  if (duel.leadUsd <= 0 || more > MOST_TASKS_WORTH_RUNNING)
    return `${name(rival)} is too close to tell apart at a sensible price.`;
  const count = Math.max(1, more);
  const usd = count * (2 * duel.rivalCostUsd + duel.costUsd);
  return `About ${formatUsd(usd)}, for ${plural(count, 'more task')}, should settle it against ${name(rival)}.`;
}

/** Null until two shapes have a result. */
export function findingsOf(field: Field, scores: Score[]): Findings | null {
  const asked = raceAt(field.care, field, scores);
  const entrants = field.entrants.filter(({ shape }) => asked.resultsOf(shapeKey(shape)).length > 0);
  if (entrants.length < 2) return null;
  const name: Name = (key) => entrants.find(({ shape }) => shapeKey(shape) === key)?.label ?? key;
  const solos = entrants.filter(({ shape }) => isSolo(shape)).map(({ shape }) => shapeKey(shape));
  const strongest = new Race(solos, scores, PRICELESS_USD).leader();

  const adviceAt = (care: Care): Advice => {
    const race = raceAt(care, { ...field, entrants }, scores);
    const leader = race.leader() ?? '';
    return {
      care,
      use: name(leader),
      sure: sureOf(race, leader),
      saving: savingOf(race, leader, strongest, name),
      toSettle: toSettle(race, leader, name),
    };
  };
  const contenders = asked.contenders();
  const standings = entrants.map(({ shape, label }): Standing => {
    const results = asked.resultsOf(shapeKey(shape));
    const solved = results.filter((score) => score.success).length;
    return {
      label,
      tasks: results.length,
      solved,
      success: wilson(solved, results.length),
      costUsd: meanCost(results),
      contends: contenders.includes(shapeKey(shape)),
    };
  });
  const main = adviceAt(field.care);
  const sentence = `At ${main.care} care, use ${main.use} (${percent(main.sure)} sure). ${main.saving} ${main.toSettle}`;
  return { sentence, standings, advice: CARES.map(adviceAt) };
}
