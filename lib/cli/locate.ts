import { setTimeout as sleep } from 'node:timers/promises';
import { refused } from '@/lib/core/problem';
import { variablesThatDiffer } from '@/lib/server/environment';
import { findHolder, type Holder } from '@/lib/server/lock';
import { askToStepDown } from '@/lib/server/request';
import { startBackgroundServer } from './background';
import { progress } from './output';

const POLL_MS = 25;
/** How long a command that lost its server leaves the data folder free for a `serve` taking over. */
const TAKEOVER_GRACE_MS = 1000;

/** An unset variable asks for nothing; one that is set and would be ignored must not pass in silence. */
function checkIgnored(differing: string[], { pid }: Holder): void {
  for (const name of differing.filter((each) => process.env[each])) {
    const cause = `The running server (pid ${pid}) was started with a different ${name}`;
    if (name === 'HEADCOUNT_DATABASE_URL') throw refused(`${cause}. Stop it, or use another HEADCOUNT_HOME.`);
    progress(`${cause}, and keeps its own until it restarts.`);
  }
}

/** The server of the data folder, started in the background if there is none. */
export async function locateServer(home: string, { lostOne }: { lostOne: boolean }): Promise<Holder> {
  const mayStartAt = Date.now() + (lostOne ? TAKEOVER_GRACE_MS : 0);
  for (;;) {
    const holder = await findHolder(home);
    if (holder) {
      const differing = variablesThatDiffer(holder.fingerprints);
      const isStale = differing.length > 0 && !holder.dashboardUrl;
      if (!isStale || !(await askToStepDown(home, holder, 'if-idle'))) {
        checkIgnored(differing, holder);
        return holder;
      }
    } else if (Date.now() >= mayStartAt) {
      await startBackgroundServer(home);
      continue;
    }
    await sleep(POLL_MS);
  }
}
