import { climb } from './climb';
import type { Estimate } from './estimate';
import type { TypeEvidence } from './evidence';
import { Ladder, type Slant } from './ladder';
import { maxBy } from './maths';
import { stakeOf } from './priors';
import { type Proof, prover } from './proof';
import { isSolo, type RecordedShape } from './shapes';

export interface Choice<S extends RecordedShape> {
  /** At least one. */
  estimates: Estimate<S>[];
  evidence: TypeEvidence;
  slant: Slant;
  successUsd: number;
  /** Without a referee nobody knows that a rung failed, so there is no ladder. */
  hasReferee: boolean;
  /** The money that a ladder needs in hand, and the most there is. */
  budget?: { needUsd(ladder: Ladder<S>): number; limitUsd: number };
  /** Narrows the first rung. It must let at least one estimate through. */
  startsWith?(shape: S): boolean;
}

export interface Option<S extends RecordedShape> {
  ladder: Ladder<S>;
  shape: S;
  fits: boolean;
  /** Null for a shape that needs none. */
  proof: Proof<S> | null;
}

/** The shapes that need no proof: solos or, where pins rule those out, the default team. */
function incumbentsOf<S extends RecordedShape>(estimates: Estimate<S>[]): Estimate<S>[] {
  const solos = estimates.filter(({ shape }) => isSolo(shape));
  const led = estimates.filter(({ shape }) => shape.pattern === 'ceo');
  return [solos, led].find((group) => group.length > 0) ?? estimates;
}

/** The one selection that runs and replays share. Returns the pick, and every option from best to worst. */
export function select<S extends RecordedShape>(
  choice: Choice<S>,
): { pick: Option<S>; options: Option<S>[] } {
  const { estimates, evidence, budget, startsWith = () => true } = choice;
  const ground = Ladder.ground<S>(evidence, choice.slant);
  const needUsd = (ladder: Ladder<S>) => budget?.needUsd(ladder) ?? 0;
  const fits = (ladder: Ladder<S>) => !budget || needUsd(ladder) <= budget.limitUsd;

  const starters = estimates.filter(({ shape }) => startsWith(shape));
  const incumbents = incumbentsOf(starters);
  // Whoever insists on a team says that the work is worth that many attempts. Without this, the
  // planner would win the width back by staffing it with the weakest model.
  const successUsd = choice.successUsd * Math.min(...incumbents.map(({ shape }) => stakeOf(shape)));
  const worth = ({ ladder }: Option<S>) => ladder.worth(successUsd);

  const rivals = incumbents.filter((estimate) => fits(ground.with(estimate)));
  const challengers = starters.filter((estimate) => !incumbents.includes(estimate));
  const prove = prover(challengers, rivals, evidence, successUsd);
  const singles = starters.map((estimate): Option<S> => {
    const ladder = ground.with(estimate);
    const proof = incumbents.includes(estimate) ? null : prove(estimate);
    return { ladder, shape: estimate.shape, fits: fits(ladder), proof };
  });

  /** The options, a ladder included, that use only these estimates. */
  function among(usable: Estimate<S>[]): { pick: Option<S> | undefined; options: Option<S>[] } {
    const options = singles.filter(({ ladder }) => usable.includes(ladder.first.estimate));
    const solo = maxBy(
      options.filter((option) => option.fits && isSolo(option.shape)),
      worth,
    );
    if (solo && choice.hasReferee) {
      const pool = usable.filter(({ shape }) => isSolo(shape));
      const allowed = (ladder: Ladder<S>) => fits(ladder) && startsWith(ladder.first.estimate.shape);
      const ladder = climb(ground, solo.ladder, pool, successUsd, allowed);
      const { shape } = ladder.first.estimate;
      if (ladder.rungs.length > 1) options.push({ ladder, shape, fits: true, proof: null });
    }
    options.sort((a, b) => worth(b) - worth(a));
    const eligible = options.filter(({ proof }) => proof?.holds ?? true);
    // A budget is never a refusal: when nothing fits, the shape that comes nearest goes as far as it can.
    const pick = eligible.find((option) => option.fits) ?? maxBy(eligible, ({ ladder }) => -needUsd(ladder));
    return { pick, options };
  }

  const { pick, options } = among(estimates);
  if (!pick) throw new Error('There is no shape to select from.');
  if (!singles.some(({ proof }) => proof?.holds)) return { pick, options };
  // A team that has beaten everything measured does not give way to a guess about an untried model.
  const ofMeasured = among(estimates.filter(({ measured }) => measured?.rows)).pick;
  return { pick: ofMeasured?.proof && ofMeasured.fits ? ofMeasured : pick, options };
}
