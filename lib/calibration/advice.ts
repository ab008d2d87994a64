import { probit } from 'simple-statistics';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import { CARES, type Care } from '@/lib/core/words';
import { type Interval, wilson } from '@/lib/payoff/statistics';
import { maxBy, sumBy } from '@/lib/planner/maths';
import { solosWorth } from '@/lib/planner/priors';
import { isSolo, shapeKey } from '@/lib/planner/shapes';
import { percent } from '@/lib/planner/wording';
import { Race } from './race';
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

const solvedIn = (results: Score[]): number => results.filter((score) => score.success).length;
const meanCost = (results: Score[]): number => sumBy(results, (score) => score.costUsd) / results.length;

export function raceAt(care: Care, { entrants, careValues }: Field, scores: Score[]): Race {
  const solos = new Map(entrants.map(({ shape }) => [shapeKey(shape), solosWorth(shape)]));
  return new Race([...solos.keys()], scores, careValues[care], (shape) => solos.get(shape) ?? 1);
}

/** Two shapes on the tasks that both have a result for. */
function duel(race: Race, shape: string, rival: string) {
  const sharedBy = (own: string, other: string) => {
    const tried = new Set(race.resultsOf(other).map(({ task }) => task));
    return race.resultsOf(own).filter(({ task }) => tried.has(task));
  };
  return { own: sharedBy(shape, rival), other: sharedBy(rival, shape) };
}

type Name = (shape: string) => string;

function savingOf(race: Race, leader: string, strongest: string | undefined, name: Name): string {
  if (!strongest) return 'No solo has been measured to set it against.';
  if (strongest === leader) return 'It is the strongest solo, so it saves nothing.';
  const { own, other } = duel(race, leader, strongest);
  if (own.length === 0) return `It shares no task with ${name(strongest)}, the strongest solo.`;
  const extraUsd = meanCost(own) - meanCost(other);
  const share = meanCost(other) > 0 ? ` (${Math.round((100 * Math.abs(extraUsd)) / meanCost(other))}%)` : '';
  const amount = `${formatUsd(Math.abs(extraUsd))}${share}`;
  const money = extraUsd > 0 ? `costs ${amount} more` : `saves ${amount}`;
  const gap = solvedIn(own) - solvedIn(other);
  const solved = gap === 0 ? 'as many' : `${Math.abs(gap)} ${gap > 0 ? 'more' : 'fewer'}`;
  return `Against ${name(strongest)}, the strongest solo, it ${money} a task and solved ${solved} of ${plural(own.length, 'task')}.`;
}

function toSettle(race: Race, leader: string, name: Name): string {
  const rival = maxBy(race.shapes, (shape) => -race.sureness([shape])) ?? leader;
  const sure = race.sureness([rival]);
  if (sure >= SETTLED) return 'More money is unlikely to change this.';
  // The error shrinks with the root of the number of tasks.
  const tasks = duel(race, leader, rival).own.length;
  const more = Math.max(1, Math.ceil(tasks * ((probit(SETTLED) / probit(sure)) ** 2 - 1)));
  if (sure <= 0.5 || more > MOST_TASKS_WORTH_RUNNING)
    return `${name(rival)} is too close to tell apart at a sensible price.`;
  const usd = more * sumBy([leader, rival], (shape) => meanCost(race.resultsOf(shape)));
  return `About ${formatUsd(usd)}, for ${plural(more, 'more task')}, should settle it against ${name(rival)}.`;
}

/** Null until two shapes have a result on the same task. */
export function findingsOf(field: Field, scores: Score[]): Findings | null {
  const asked = raceAt(field.care, field, scores);
  const entrants = field.entrants.filter(({ shape }) => asked.resultsOf(shapeKey(shape)).length > 0);
  if (!asked.leader) return null;
  const name: Name = (key) => entrants.find(({ shape }) => shapeKey(shape) === key)?.label ?? key;
  const solos = entrants.filter(({ shape }) => isSolo(shape)).map(({ shape }) => shapeKey(shape));
  const strongest = new Race(solos, scores, PRICELESS_USD).leader ?? solos[0];

  const adviceAt = (care: Care): Advice => {
    const race = raceAt(care, { ...field, entrants }, scores);
    const leader = race.leader ?? '';
    return {
      care,
      use: name(leader),
      sure: race.sureness(),
      saving: savingOf(race, leader, strongest, name),
      toSettle: toSettle(race, leader, name),
    };
  };
  const contenders = asked.contenders();
  const standings = entrants.map(({ shape, label }): Standing => {
    const results = asked.resultsOf(shapeKey(shape));
    const solved = solvedIn(results);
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
