import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isProblem, rootMessageOf } from '@/lib/core/problem';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import { removeTree } from '@/lib/workspace/disk';
import { startGit } from '@/lib/workspace/git';
import { Store } from '@/lib/workspace/store/store';
import { openWorkspace } from '@/lib/workspace/workspace';

const PRICES_LAST_DAYS = 90;
const DAY_MS = 24 * 60 * 60_000;

export interface Finding {
  check: 'database' | 'key' | 'git' | 'sandbox' | 'prices' | 'live';
  status: 'ok' | 'warn' | 'fail';
  /** What was found and, unless all is well, the cure. */
  text: string;
}
type Verdict = Omit<Finding, 'check'>;

/** What the checks need of the database. */
export interface Stored {
  database: 'embedded' | 'server';
  keySource: 'environment' | 'settings' | null;
  catalog: Model[];
}

const ok = (text: string): Verdict => ({ status: 'ok', text });
const fail = (text: string): Verdict => ({ status: 'fail', text });
const explain = (error: unknown, cure: string): Verdict =>
  fail(isProblem(error) ? error.message : `${rootMessageOf(error).replace(/\.?$/, '.')} ${cure}`);

function checkKey(stored: Stored | null, environmentKey: string | undefined): Verdict {
  const source = stored ? stored.keySource : environmentKey && 'environment';
  if (source === 'environment' && /[^!-~]|^["']/.test(environmentKey ?? ''))
    return fail('ANTHROPIC_API_KEY has a space, a quote or an odd character in it. Set it to the key alone.');
  if (source)
    return ok(`Set in ${source === 'settings' ? 'Settings' : 'ANTHROPIC_API_KEY'}. Only --live tries it.`);
  if (environmentKey)
    return fail('The running server was started without ANTHROPIC_API_KEY. Restart it from this shell.');
  if (!stored)
    return fail('ANTHROPIC_API_KEY is not set, and Settings cannot be read. Mend the database first.');
  const text =
    'No Anthropic key is set. Make one in the Claude Console, where it is billed apart from a subscription, ' +
    'and set ANTHROPIC_API_KEY or paste it in Settings.';
  return stored.catalog.some(({ baseUrl }) => baseUrl) ? { status: 'warn', text } : fail(text);
}

async function checkGit(dir: string): Promise<Verdict> {
  const { failed, stdout } = await startGit('/', ['version']);
  if (failed)
    return fail('Git is not on the PATH. Install it (`apt install git`, or `xcode-select --install`).');
  await new Store(path.join(dir, 'store.git')).create();
  return ok(`${stdout}.`);
}

async function checkSandbox(dir: string): Promise<Verdict> {
  const { sandbox, close } = await openWorkspace({ home: dir });
  await close();
  if (sandbox.works) return ok('Commands run confined.');
  return fail(`${sandbox.cause} ${sandbox.cure} Until then, each command needs your approval.`);
}

function checkPrices(catalog: Model[]): Verdict {
  const stale = catalog.filter(
    ({ checkedOn }) => Date.now() - Date.parse(checkedOn) > PRICES_LAST_DAYS * DAY_MS,
  );
  if (stale.length === 0) return ok(`Every model's were checked in the last ${PRICES_LAST_DAYS} days.`);
  const models = stale.map(({ id, checkedOn }) => `${id} (${checkedOn})`).join(', ');
  return {
    status: 'warn',
    text: `Not checked for ${PRICES_LAST_DAYS} days: ${models}. The cap is counted in these prices, so compare them with the provider's and save them in Settings.`,
  };
}

/** Calls no provider and starts no work. One check's failure never hides another's result. */
export async function examine(read: () => Promise<Stored>, environmentKey?: string): Promise<Finding[]> {
  let stored: Stored | null = null;
  let database: Verdict;
  try {
    stored = await read();
    database = ok(
      stored.database === 'server' ? 'The Postgres server answers.' : 'The embedded database opens.',
    );
  } catch (error) {
    database = explain(
      error,
      'Check the free disk space and, on Postgres, that this user may create tables.',
    );
  }
  // Apart from the data folder, which may be the very thing that is broken.
  const dir = await mkdtemp(path.join(tmpdir(), 'headcount-doctor-'));
  const git = await checkGit(dir).catch((error) => explain(error, 'Install git again.'));
  const sandbox = await checkSandbox(dir).catch((error) => explain(error, 'See docs/sandbox.md.'));
  await removeTree(dir);
  return [
    { check: 'key', ...checkKey(stored, environmentKey) },
    { check: 'git', ...git },
    { check: 'sandbox', ...sandbox },
    { check: 'database', ...database },
    { check: 'prices', ...checkPrices(stored?.catalog ?? DEFAULT_CATALOG) },
  ];
}
