import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@/lib/core/log';
import { rootMessageOf } from '@/lib/core/problem';
import type { Context } from '@/lib/owner/context';
import { allRows } from '@/lib/payoff/store';
import { sendDueNotices } from './notices';
import { submitDueOrders } from './orders';

const PAUSE_MS = 2000;

/** Does what the owner has asked to have done unattended, until the returned function is called. */
export function startRoutine(context: Context): () => Promise<unknown> {
  const stopping = new AbortController();
  const pause = () => sleep(PAUSE_MS, true, { signal: stopping.signal, ref: false }).catch(() => false);
  async function repeat(duty: () => Promise<void>) {
    while (await pause()) await duty().catch((error) => log.warn(rootMessageOf(error)));
  }
  // Otherwise the first plan or Payoff page would wait for the rows to load.
  const warming = allRows(context.db).catch((error) => log.warn(rootMessageOf(error)));
  const duties = [warming, repeat(() => submitDueOrders(context)), repeat(() => sendDueNotices(context.db))];
  return () => {
    stopping.abort();
    return Promise.all(duties);
  };
}
