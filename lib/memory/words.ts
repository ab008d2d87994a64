import { type SQL, sql } from 'drizzle-orm';
import { digestOf } from '@/lib/core/digest';

/** Postgres would keep `src/dueDate.js` whole, where people search for "due date". */
function spellOut(text: string): string {
  const words = text.normalize('NFKC').match(/[\p{L}\p{M}\p{N}]{1,60}/gu) ?? [];
  return words.flatMap((word) => [word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})/u)]).join(' ');
}

/** Stemmed, and without stop words. */
export const wordsOf = (text: string): SQL => sql`strip(to_tsvector('english', ${spellOut(text)}))`;

/** A word that all of a project's facts hold and no text can, so that one index finds both project and topic. */
export const projectWord = (repository: string): string => `#${digestOf(repository).slice(0, 16)}`;
