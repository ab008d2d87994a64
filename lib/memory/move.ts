import { eq, sql } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { facts, findings, wordCounts } from '@/lib/db/schema/memory';
import { digestFor, writing } from './store';
import { projectWord } from './words';

/** Gives a repository's memory to its new path, which a fact's digest and words both depend on. */
export const moveMemory = (db: Db, from: string, to: string): Promise<void> =>
  writing(db, from, (outer) =>
    writing(outer, to, async (tx) => {
      const [was, is] = [projectWord(from), projectWord(to)];
      const known = await tx
        .select({ id: facts.id, text: facts.text })
        .from(facts)
        .where(eq(facts.repository, from));
      const digests = Object.fromEntries(known.map(({ id, text }) => [id, digestFor(to, text)]));
      await tx.execute(sql`
        update ${facts} set repository = ${to}, digest = fresh.value, words = ts_delete(words, ${was}::text) || ${is}::tsvector
        from json_each_text(${JSON.stringify(digests)}::text::json) fresh where id = fresh.key`);
      await tx.execute(sql`
        with old as (delete from ${wordCounts} where repository = ${from} returning word, count)
        insert into ${wordCounts} (repository, word, count)
        select ${to}, case word when ${was} then ${is} else word end, count from old
        on conflict (repository, word) do update set count = ${wordCounts}.count + excluded.count`);
      await tx.update(findings).set({ repository: to }).where(eq(findings.repository, from));
    }),
  );
