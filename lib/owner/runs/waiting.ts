import type { Context } from '@/lib/owner/context';
import { findChore } from '@/lib/supervisor/chores/errands';
import type { Errand } from '@/lib/supervisor/state/progress';

/** Events are only hints, so a waiter also looks for itself now and then. */
const LOOK_AGAIN_MS = 1000;

/** Waits until the run has no chore of this kind going, whichever process does it. */
export async function awaitChore(
  { bus, changes }: Context,
  runId: string,
  kind: Errand['do'],
): Promise<void> {
  let lookAgain = () => {};
  const unsubscribe = bus.subscribe(
    (event) => event.type === 'changed' && event.runId === runId && lookAgain(),
  );
  const timer = setInterval(() => lookAgain(), LOOK_AGAIN_MS);
  try {
    for (;;) {
      const changed = new Promise<void>((resolve) => {
        lookAgain = resolve;
      });
      if (!(await changes.read(runId, (state) => findChore(state, kind)?.dueAt))) return;
      await changed;
    }
  } finally {
    clearInterval(timer);
    unsubscribe();
  }
}

/** A run's head is hired a moment after its plan is approved, and a script may be quicker than that. */
export async function awaitHiring(context: Context, runId: string, handle: string): Promise<void> {
  if (await context.changes.read(runId, (state) => state.findAgent(handle))) return;
  await awaitChore(context, runId, 'begin');
  await awaitChore(context, runId, 'baseline');
}
