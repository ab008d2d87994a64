import { createHmac } from 'node:crypto';
import { and, eq, gt, lt, lte, notExists, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { rootMessageOf } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { notices, webhooks } from '@/lib/db/schema/connections';
import { cards, runs } from '@/lib/db/schema/teams';
import { nameless } from '@/lib/owner/runs/veil';

type Webhook = typeof webhooks.$inferSelect;
type Notice = Pick<typeof notices.$inferSelect, 'id' | 'runId' | 'text'>;

const DAY_MS = 24 * 60 * 60_000;
const TIMEOUT_MS = 10_000;
/** The pause doubles from 2 s, so the last attempt is about nine hours after the first. */
const MOST_ATTEMPTS = 14;
const AT_ONCE = 5;

/** Slack reads these three as markup, which could mention a whole channel. */
const forSlack = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Signed as the Standard Webhooks specification has it. Returns why it failed, or null. */
export async function post(
  { url, format, secret, site }: Webhook,
  { id, runId, text }: Notice,
): Promise<{ text: string; isRefusal: boolean } | null> {
  const link = site && new URL(runId ? `/runs/${runId}` : '/', site).href;
  const message = link ? `${text}\n${link}` : text;
  const body =
    format === 'ntfy'
      ? message
      : JSON.stringify({ text: forSlack(message), runId, link, unfurl_links: false });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  const headers = {
    'content-type': format === 'ntfy' ? 'text/plain; charset=utf-8' : 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
  };
  try {
    const response = await fetch(url, {
      method: 'POST',
      body,
      headers,
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    const { ok, status } = response;
    return ok ? null : { text: `It answered ${status}.`, isRefusal: status === 401 || status === 403 };
  } catch (error) {
    const cause = rootMessageOf(error).replaceAll(url, 'its address');
    return { text: `It could not be reached: ${cause}.`, isRefusal: false };
  }
}

/** Notices are worked out from the cards and runs themselves, so none can be lost between a change and its telling. */
async function gather(db: Db, since: Date): Promise<void> {
  const isUntold = (id: PgColumn) => notExists(db.select().from(notices).where(eq(notices.id, id)));
  // A card that the standing allowance is about to answer needs nobody.
  const hasSettled = lt(cards.createdAt, new Date(Date.now() - 1000));
  const open = await db
    .select()
    .from(cards)
    .where(and(eq(cards.status, 'open'), gt(cards.createdAt, since), hasSettled, isUntold(cards.id)));
  const ended = await db
    .select()
    .from(runs)
    .where(and(gt(runs.endedAt, since), eq(runs.planOnly, false), isUntold(runs.id)));
  const found: Notice[] = [
    ...open.map(({ id, runId, title }) => ({ id, runId, text: `Headcount needs you: ${nameless(title)}` })),
    ...ended.map(({ id, status, request }) => ({
      id,
      runId: id,
      text: `A run is ${status}: ${oneLine(request.need, 200)}`,
    })),
  ];
  if (found.length === 0) return;
  await db.insert(notices).values(found).onConflictDoNothing();
  await db.delete(notices).where(lt(notices.createdAt, new Date(Date.now() - 2 * DAY_MS)));
}

export async function sendDueNotices(db: Db): Promise<void> {
  const [webhook] = await db.select().from(webhooks);
  if (!webhook) return;
  await gather(db, new Date(Math.max(webhook.createdAt.getTime(), Date.now() - DAY_MS)));

  const isDue = lte(notices.dueAt, sql`now()`);
  const inSeconds = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;
  const due = await db.select().from(notices).where(isDue).orderBy(notices.createdAt).limit(AT_ONCE);
  await Promise.all(
    due.map(async (notice) => {
      const [attempts, isThis] = [notice.attempts + 1, eq(notices.id, notice.id)];
      // Moving its time on claims it, and makes it due again should this process die.
      const claimed = await db
        .update(notices)
        .set({ attempts, dueAt: inSeconds((2 * TIMEOUT_MS) / 1000) })
        .where(and(isThis, isDue))
        .returning();
      if (claimed.length === 0) return;
      const failure = (await post(webhook, notice))?.text ?? null;
      const dueAt = failure && attempts < MOST_ATTEMPTS ? inSeconds(2 ** attempts) : null;
      await db.update(notices).set({ failure, dueAt }).where(isThis);
    }),
  );
}
