import { eq } from 'drizzle-orm';
import { prompt } from '@/lib/core/prompt';
import type { Db } from '@/lib/db/db';
import { attachments } from '@/lib/db/schema/context';
import type { Block } from '@/lib/model/types';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { deliver } from '@/lib/supervisor/team/inbox';

export async function attachedTo(db: Db, runId: string): Promise<Block[]> {
  const [row] = await db.select().from(attachments).where(eq(attachments.runId, runId));
  return row?.blocks ?? [];
}

/** They are read at the agent's next step, and count towards that call's reservation like any text. */
export function enclose(state: RunState, agent: Agent, blocks: Block[]): void {
  if (blocks.length > 0) deliver(state, agent, prompt('mail/attached'), 'never', blocks);
}
