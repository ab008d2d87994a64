import { json } from 'node:stream/consumers';
import { messageOf, refused } from '@/lib/core/problem';
import { databaseOf, openDatabase } from '@/lib/db/open';
import { readSettings } from '@/lib/owner/settings-store';
import { engineOptions, variablesThatDiffer } from '@/lib/server/environment';
import type { Failure } from '@/lib/server/http';
import type { Holder } from '@/lib/server/lock';
import { post } from '@/lib/server/request';
import { examine, type Finding, type Stored } from '@/lib/upkeep/doctor';
import { ownHome, withHomeAlone } from './alone';
import { checkLive } from './live-check';

async function readFromDatabase(home: string): Promise<Stored> {
  const options = engineOptions(home);
  const { db, close } = await openDatabase(databaseOf(options));
  const { apiKey, catalog } = await readSettings(db).finally(close);
  return {
    database: options.databaseUrl ? 'server' : 'embedded',
    keySource: options.apiKey ? 'environment' : apiKey ? 'settings' : null,
    catalog,
  };
}

async function readFromServer(home: string, holder: Holder): Promise<Stored> {
  const server = `The running server (pid ${holder.pid})`;
  if (
    process.env.HEADCOUNT_DATABASE_URL &&
    variablesThatDiffer(holder.fingerprints).includes('HEADCOUNT_DATABASE_URL')
  )
    throw refused(`${server} has a different HEADCOUNT_DATABASE_URL. Stop it, to check this one.`);
  const answer = (await json(await post(home, holder, '/api/owner/settings', {}))) as
    | Stored
    | { error: Failure };
  if ('error' in answer) throw refused(`${server} cannot read its database. ${answer.error.message}`);
  return answer;
}

/** Starts no server, which would take up any unfinished work and spend. */
async function readStored(): Promise<Stored> {
  const home = ownHome();
  return withHomeAlone(
    home,
    () => readFromDatabase(home),
    (holder) => readFromServer(home, holder),
  );
}

export async function diagnose({ live }: { live?: boolean }): Promise<Finding[]> {
  const findings = await examine(readStored, process.env.ANTHROPIC_API_KEY?.trim() || undefined);
  if (!live) return findings;
  const failed = (text: string): Finding => ({ check: 'live', status: 'fail', text });
  if (findings.some(({ status }) => status === 'fail'))
    return [...findings, failed('Not tried, and nothing was spent. Mend the rest first.')];
  return [...findings, await checkLive().catch((error) => failed(messageOf(error)))];
}
