import { and, desc, eq, lt } from 'drizzle-orm';
import { toUsd } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import { audit } from '@/lib/db/schema/access';
import { cards } from '@/lib/db/schema/teams';

type Entry = typeof audit.$inferSelect;
export type AuditView = Omit<Entry, 'at'> & { at: string };

// Free text may hold a key, so only these fields' text is kept. A new command is safe by default.
const PLAIN_FIELD = /^(id|.*Id|name|role|handle|kind|verdict|hires|care|taskType|pattern|model|decision)$/;
const GROUPS = ['pins', 'model'];
const MAX_PLAIN_LENGTH = 200;
/** Stands for a value that was given and is not kept. */
const WITHHELD = '…';

function detailsOf(input: object): Entry['details'] {
  const details: Entry['details'] = {};
  for (const [field, value] of Object.entries(input)) {
    if (value === undefined || value === null || value === '') continue;
    if (typeof value === 'number' || typeof value === 'boolean') details[field] = value;
    else if (typeof value === 'string')
      details[field] = PLAIN_FIELD.test(field) ? value.slice(0, MAX_PLAIN_LENGTH) : WITHHELD;
    else if (GROUPS.includes(field)) Object.assign(details, detailsOf(value));
    else if (Object.keys(value).length > 0) details[field] = WITHHELD;
  }
  return details;
}

/** What an entry says about a command's checked input, and about the card that it answers. */
export async function describeInput(db: Db, input: object): Promise<Pick<Entry, 'runId' | 'details'>> {
  const { runId, issuer: _, ...details } = detailsOf(input);
  const [card] = details.cardId
    ? await db
        .select()
        .from(cards)
        .where(eq(cards.id, String(details.cardId)))
    : [];
  if (!card) return { runId: runId ? String(runId) : null, details };
  const shown = {
    kind: card.detail.kind,
    ...(card.amount !== null && { amountUsd: toUsd(card.amount) }),
    ...('commit' in card.detail && { commit: String(card.detail.commit) }),
  };
  return { runId: card.runId, details: { ...shown, ...details } };
}

export async function readAudit(
  db: Db,
  { limit, before, runId }: { limit: number; before?: number; runId?: string },
): Promise<AuditView[]> {
  const wanted = and(
    before === undefined ? undefined : lt(audit.seq, before),
    runId === undefined ? undefined : eq(audit.runId, runId),
  );
  const entries = await db.select().from(audit).where(wanted).orderBy(desc(audit.seq)).limit(limit);
  return entries.map((entry) => ({ ...entry, at: entry.at.toISOString() }));
}
