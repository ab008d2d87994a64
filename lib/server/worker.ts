import { badInput } from '@/lib/core/problem';
import { openEngine } from './engine';
import { engineOptions } from './environment';
import { stopOnSignals, whenAborted } from './signals';

/** Runs turns until told to stop. It takes no lock: a Postgres server keeps its processes apart. */
export async function runWorker(home: string, onReady: () => void): Promise<void> {
  const options = engineOptions(home);
  if (!options.databaseUrl) {
    throw badInput(
      'A worker needs a Postgres server, because only one process can open the embedded database. ' +
        'Set HEADCOUNT_DATABASE_URL, here and for `headcount serve`.',
    );
  }
  const stopping = stopOnSignals();
  const engine = await openEngine(options);
  onReady();
  await whenAborted(stopping.signal);
  await engine.close();
}
