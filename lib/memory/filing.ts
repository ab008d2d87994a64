import { isDeepStrictEqual } from 'node:util';
import { and, eq } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { findings } from '@/lib/db/schema/memory';
import type { Workspace } from '@/lib/workspace/types';
import { pinAll, placesChangedBy } from './cites';
import { type Cite, MAX_CITES } from './fact';
import { snapshotOf } from './snapshot';
import { type Draft, factsById, insertFacts, retire, twinsOf, writing } from './store';

export type Waiting = typeof findings.$inferSelect;

export const findingsAwaiting = (db: Db, repository: string, awaits: Waiting['awaits']): Promise<Waiting[]> =>
  db
    .select()
    .from(findings)
    .where(and(eq(findings.repository, repository), eq(findings.awaits, awaits)))
    .orderBy(findings.position);

/**
 * Makes facts of the findings that are proven. A run notes them in the commit that proves them, where
 * git cannot be asked what they cite, so whoever next opens the project's memory does this first.
 */
export async function fileFindings(
  { db, workspace }: { db: Db; workspace: Workspace },
  repository: string,
): Promise<void> {
  for (const waiting of await findingsAwaiting(db, repository, 'filing')) {
    const { id, finding, vouchedBy, runId } = waiting;
    const cites = await citesOf(workspace, waiting);
    const draft = { kind: finding.kind, text: finding.text, cites, vouchedBy, runId };
    await writing(db, repository, async (tx) => {
      const taken = await tx.delete(findings).where(eq(findings.id, id)).returning();
      if (taken.length === 0) return;
      await (finding.replaces
        ? correct(tx, repository, finding.replaces, draft)
        : add(tx, repository, draft));
    });
  }
}

async function citesOf(workspace: Workspace, { repository, finding, origin }: Waiting): Promise<Cite[]> {
  const files = workspace.team(origin.teamId);
  // A team's files may have been cleared away since, which must not lock the project out of its memory.
  const diff = origin.base ? await files.diff(origin.base, origin.commit).catch(() => null) : null;
  const places = diff ? placesChangedBy(diff.patch) : finding.cites.slice(0, MAX_CITES);
  return pinAll(snapshotOf(repository, origin.commit, files.trees), places);
}

const quotesIn = (cites: Cite[]) => cites.map(({ quote }) => quote);

/** What is known already is renewed if its lines have changed. What the owner has struck out stays out. */
async function add(tx: Db, repository: string, draft: Draft): Promise<void> {
  const twins = await twinsOf(tx, repository, draft.text);
  const known = twins.find(({ standing }) => standing === 'current');
  if (twins.length === 0) return void (await insertFacts(tx, repository, [draft]));
  if (!known || known.vouchedBy === 'owner' || draft.cites.length === 0) return;
  if (!isDeepStrictEqual(quotesIn(known.cites), quotesIn(draft.cites)))
    await correct(tx, repository, known.id, draft);
}

async function correct(tx: Db, repository: string, id: string, draft: Draft): Promise<void> {
  const [wrong] = await factsById(tx, [id]);
  if (wrong?.repository !== repository || !(await retire(tx, id, 'superseded'))) return;
  const twins = await twinsOf(tx, repository, draft.text);
  if (twins.some(({ standing }) => standing === 'current')) return;
  await insertFacts(tx, repository, [{ ...draft, lineage: wrong.lineage }]);
}
