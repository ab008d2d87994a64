import { and, eq, gt, lte } from 'drizzle-orm';
import { notFound } from '@/lib/core/problem';
import { cards, traffic } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import type { RunView } from '@/lib/owner/views';
import type { Card } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { isBlind } from './blind-trial';
import { lineView, runView } from './present';
import { veiledRun } from './veil';

export async function showRun({ db, changes }: Context, runId: string, afterSeq = 0): Promise<RunView> {
  const { view, lastSeq, blind } = await changes.read(runId, (state) => ({
    view: runView(state),
    lastSeq: state.run.trafficCount,
    blind: isBlind(state),
  }));
  async function withTrafficAfter(seq: number): Promise<RunView> {
    const unseen = and(eq(traffic.runId, runId), gt(traffic.seq, seq), lte(traffic.seq, lastSeq));
    const lines = lastSeq > seq ? await db.select().from(traffic).where(unseen).orderBy(traffic.seq) : [];
    return { ...view, traffic: lines.map(lineView) };
  }
  if (!blind) return withTrafficAfter(afterSeq);
  const run = veiledRun(await withTrafficAfter(0));
  return { ...run, traffic: run.traffic.slice(afterSeq) };
}

export async function findCard({ db }: Context, cardId: string): Promise<Card> {
  const [card] = await db.select().from(cards).where(eq(cards.id, cardId));
  if (!card) throw notFound(`There is no card ${cardId}. List the open ones with \`headcount cards\`.`);
  return card;
}

export async function changeRun(
  context: Context,
  runId: string,
  change: (state: RunState) => void,
): Promise<RunView> {
  await context.changes.change(runId, change);
  return showRun(context, runId);
}
