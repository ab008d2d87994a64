import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { DATABASES, startEngine } from '../support/engine';

describe.each(DATABASES)('on the %s database', (database) => {
  test('a search gives the newest lines, and matches alike in new runs and in old ones', async () => {
    const { owner, run, engine } = await startEngine({
      database,
      script: () => say('The Größe of invoice_totals.'),
    });
    const { id: runId } = await run();
    const counts = async () => {
      const texts = ['grosse', 'größe', 'inv', 'totals', 'invo tot', 'inv totals', 'voice', 'of', 'th'];
      return Promise.all(
        texts.map(
          async (text) =>
            (await owner.search({ text })).lines.filter(({ kind }) => kind === 'finished').length,
        ),
      );
    };
    const expected = [0, 1, 1, 1, 1, 0, 0, 1, 0];
    expect(await counts()).toEqual(expected);

    // These push the first run out of those that are read line by line.
    await engine.db.execute(sql`insert into runs select copy.* from runs, generate_series(1, 60) n,
      jsonb_populate_record(null::runs, to_jsonb(runs)
        || jsonb_build_object('id', 'run_' || n, 'created_at', created_at + n * interval '1 minute')) copy`);
    expect(await counts()).toEqual(expected);

    await engine.db.execute(sql`update runs set created_at = now() + interval '1 day' where id = ${runId}`);
    await engine.db.execute(sql`insert into traffic select ${runId}, 100 + n, 'lead', 'owner', 'note', 'Again ' || n,
      now() + n * interval '1 second' from generate_series(1, 600) n`);
    const { lines } = await owner.search({ text: 'again' });
    expect(lines.map(({ text }) => text)).toEqual(Array.from({ length: 20 }, (_, n) => `Again ${600 - n}`));
  });
});
