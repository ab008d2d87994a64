import { packagePath } from '@/lib/core/package-path';
import { say, use } from '@/simulator/moves';
import { hire, MANAGED, together } from '@/tests/engine/fixtures';
import { cast, handleOf } from '@/tests/support/cast';
import type { Site } from './site';

export const WAIT = say('Waiting.');

/** Outlasts the manager's own turn, so that the report is what wakes it. */
export const report = (text: string) => ({ ...say(text), delayMs: 1000 });

/** Reports to each manager, by level: 1 + 7 + 28 + 164 agents. */
function reportsOf(handle: string): string[] {
  const named = (count: number, name: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => name(n + 1));
  if (handle === 'lead') return named(7, (n) => `area${n}`);
  if (/^area\d$/.test(handle)) return named(4, (n) => `${handle}-team${n}`);
  if (/team\d$/.test(handle)) return named(handle.startsWith('area7') ? 5 : 6, (n) => `${handle}-w${n}`);
  return [];
}

/** Once approved, hires 200 agents on 4 levels through the real engine. The top one ends on a question, so the run stays open. */
export function planLargeTeam(site: Site) {
  site.play(
    cast({
      '*': (seen) => {
        const handle = handleOf(seen) ?? '';
        const pattern = handle.includes('team') ? 'solo' : 'manager';
        const moves = reportsOf(handle).map((report) => hire(report, { pattern }));
        if (handle === 'lead')
          moves.push(
            use('ask', { question: 'Is there more?', options: ['yes', 'no'], recommendation: 'no' }),
          );
        return seen.step === 0 && moves.length > 0 ? together(...moves) : say(`Report of ${handle}.`);
      },
    }),
  );
  return site.submit({ ...MANAGED, need: 'Audit every area.', pins: { ...MANAGED.pins, budgetUsd: 500 } });
}

/** The command of a small MCP server, whose `file_ticket` appends to $TRACKER_FILE. */
export const TRACKER = `"${process.execPath}" "${packagePath('tests/support/tracker-server.mjs')}"`;
