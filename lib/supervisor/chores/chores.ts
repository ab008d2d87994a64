import { raiseCard } from '@/lib/supervisor/cards/cards';
import { commandCard } from '@/lib/supervisor/cards/confinement';
import { released } from '@/lib/supervisor/claims/claim';
import type { Grip } from '@/lib/supervisor/claims/grip';
import { DELIVERY_WORK } from '@/lib/supervisor/delivery/chores';
import { askAboutGap } from '@/lib/supervisor/money/holds';
import type { Services } from '@/lib/supervisor/services';
import type { Errand } from '@/lib/supervisor/state/progress';
import type { RunState } from '@/lib/supervisor/state/state';
import { beginRun } from './begin';
import { type ChoreContext, type ChoreWork, Gap, NeedsLeave } from './context';
import { runJob } from './job';
import { planRun } from './plan';
import { baseline, check, checkResult } from './referee';
import { reclaim, saveDismissed } from './save';

const WORK: { [Kind in Errand['do']]: ChoreWork<Kind> } = {
  plan: planRun,
  begin: beginRun,
  baseline,
  check,
  conclude: checkResult,
  save: saveDismissed,
  reclaim,
  job: runJob,
  ...DELIVERY_WORK,
};

export async function runChore(
  services: Services,
  grip: Grip,
  { team, run, chore }: Pick<ChoreContext, 'team' | 'run' | 'chore'>,
): Promise<void> {
  const read = <T>(look: (state: RunState) => T) => grip.changes.read(grip.runId, look);
  const context = { services, grip, team, run, chore, files: services.workspace.team(team.id), read };
  // The table's key ties each piece of work to its kind of errand, which the compiler cannot follow.
  const work = WORK[chore.errand.do] as ChoreWork<Errand['do']>;
  try {
    const record = await work(context, chore.errand);
    await grip.change((state) => {
      state.chores.remove(chore);
      record(state);
    });
  } catch (error) {
    if (!(error instanceof NeedsLeave || error instanceof Gap)) throw error;
    await grip.change((state) => {
      state.chores.edit(chore, released(chore));
      if (error instanceof Gap) askAboutGap(state, error.message, error.ignoredFiles);
      else raiseCard(state, { ...commandCard('The referee', error.command), blocks: chore.id });
    });
  }
}
