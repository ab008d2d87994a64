import { setTimeout as sleep } from 'node:timers/promises';
import { getTableName, sql } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { leases } from '@/lib/db/schema/ledger';
import { agents, assignments, cards, runs, seats, teams } from '@/lib/db/schema/teams';
import { openEngine } from '@/lib/server/engine';
import { say } from '@/simulator/moves';
import { startSimulator } from '@/simulator/simulator';

export const LINES_A_RUN = 100;
export const STEPS = 5000;
const CALLS_A_RUN = 20;

const SENTENCES = `array[
  'Read the invoice parser and found that totals are rounded twice, once a line and once at the end',
  'The suite passes again after moving the time zone out of the date helper and into the settings',
  'Please look at the failing migration first, then report what you changed and what is left to do',
  'No test covers refunds, so this claim is unverified until the referee has been run on the branch']`;

/** Copies the database's one run, with its team, to one every quarter of an hour going back. */
async function copyRun(db: Db, copies: number) {
  for (const table of [teams, runs, assignments, agents, seats, leases, cards].map(getTableName)) {
    const earlier = (column: string) =>
      `'${column}', (row->>'${column}')::timestamptz - n * interval '15 minutes'`;
    await db.execute(
      sql.raw(`insert into ${table} select copy.*
        from (select to_jsonb(original) as row from ${table} original) originals, generate_series(1, ${copies}) n,
          jsonb_populate_record(null::${table},
            regexp_replace(row::text, '((run|team|agent|job|card)_[a-z2-9]{12})', '\\1-' || n, 'g')::jsonb
              || jsonb_build_object(${earlier('created_at')}, ${earlier('ended_at')})) copy`),
    );
  }
}

async function growHistory(db: Db, runId: string, runCount: number) {
  await copyRun(db, runCount - 1);
  const statements = [
    `delete from traffic`,
    `update runs set traffic_count = ${LINES_A_RUN}`,
    `insert into traffic (run_id, seq, "from", "to", kind, text, at)
      select id, seq, 'lead', 'owner', 'note',
        (${SENTENCES})[1 + seq % 4] || ' in src/module' || abs(hashtext(id || seq) % 50000) || '.ts',
        created_at + seq * interval '1 ms'
      from (select * from runs order by created_at) runs, generate_series(1, ${LINES_A_RUN}) seq`,
    `insert into charges select copy.*
      from (select to_jsonb(charges) as row from charges limit 1) original, seats join runs on runs.id = seats.run_id,
        generate_series(1, case when runs.id = '${runId}' then ${STEPS} else ${CALLS_A_RUN} end),
        jsonb_populate_record(null::charges,
          row || jsonb_build_object('run_id', runs.id, 'spender_id', seats.agent_id, 'at', runs.ended_at)) copy`,
    `insert into messages (agent_id, seq, role, content, at)
      select agents.id, message_count + n, (array['user', 'assistant'])[1 + n % 2],
        case when n % 2 = 1
          then '[{"type":"text","text":"Step ' || n || ': running **the tests** again."},{"type":"tool_use","id":"t' || n || '","name":"bash","input":{"command":"npm test"}}]'
          else '[{"type":"tool_result","tool_use_id":"t' || n - 1 || '","content":"' || repeat('ok - a test passed\\n', 50) || '"}]' end,
        ended_at
      from agents join runs on runs.id = run_id, generate_series(1, ${2 * STEPS}) n where run_id = '${runId}'`,
    `update agents set message_count = message_count + ${2 * STEPS} where run_id = '${runId}'`,
  ];
  for (const statement of statements) await db.execute(sql.raw(statement));
}

/** Makes one real run in a data folder, and a long history of its copies. The real one's lead gets a long conversation. */
export async function makeHistory(home: string, runCount: number) {
  const simulator = await startSimulator({ script: () => say('Done.') });
  const { owner, db, close } = await openEngine({ home, ...simulator.endpoint });
  const pins = { pattern: 'solo', model: 'claude-sonnet-5-6' } as const;
  const { id: runId, cards } = await owner.submit({
    need: 'Fix the invoice totals.',
    taskType: 'bug-fix',
    pins,
  });
  await owner.approve({ cardId: cards[0]?.id ?? '' });
  while (!(await owner.run({ runId })).endedAt) await sleep(100);
  await growHistory(db, runId, runCount);
  await close();
  await simulator.close();
}
