import { type Curve, dot, USUAL_COST_CURVE, USUAL_MIX } from './difficulty';
import type { Attempt, Tally } from './history';
import { sumBy } from './maths';
import type { RecordedShape } from './shapes';

/** What the rows say of one shape on one task type. */
export interface Measured {
  shape: RecordedShape;
  /** Its number in the attempts of its task type. */
  index: number;
  rows: number;
  /** Its rows, with old ones counting for less. */
  all: Tally;
  /** Those that no failed rung came before. */
  firstTries: Tally;
  /** Success and cost on new tasks, even if it has only ever been a later rung. */
  rate: number;
  costUsd: number | null;
}

/** The last attempt of each shape on one task, by the shape's index. */
export type SharedTask = readonly (Attempt | undefined)[];

export interface TypeEvidence {
  mix: Curve;
  costCurve: Curve;
  /** By `shapeKey`. */
  measured: Map<string, Measured>;
  /** The latest tasks that more than one shape met, which show who succeeds where another fails. */
  sharedTasks: SharedTask[];
}

/** The rows, boiled down so that a plan need not read them again. By task type. */
export type Evidence = ReadonlyMap<string, TypeEvidence>;

export const NO_EVIDENCE: TypeEvidence = {
  mix: USUAL_MIX,
  costCurve: USUAL_COST_CURVE.map((size) => size / dot(USUAL_MIX, USUAL_COST_CURVE)),
  measured: new Map(),
  sharedTasks: [],
};

/** How many rows a task type has, with old ones counting for less. */
export const weightOfAll = ({ measured }: TypeEvidence): number =>
  sumBy(measured.values(), ({ all }) => all.weight);
