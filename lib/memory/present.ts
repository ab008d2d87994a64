import { locate } from './cites';
import { type Fact, formatPlace, labelOf } from './fact';
import { KINDS } from './finding';
import type { Snapshot } from './snapshot';
import type { StoredFact } from './store';

/** Staleness is never stored: it depends on the commit that the reader stands on. */
export async function factAt(snapshot: Snapshot, stored: StoredFact): Promise<Fact> {
  const { id, position, kind, text, vouchedBy, standing, runId } = stored;
  const found = await Promise.all(stored.cites.map((cite) => locate(snapshot, cite)));
  const cites = stored.cites.map(({ path, line, endLine }, at) => found[at] ?? { path, line, endLine });
  const [stale, createdAt] = [found.includes(null), stored.createdAt.toISOString()];
  return { id, position, kind, text, cites, stale, vouchedBy, standing, runId, createdAt };
}

/** One at a time, so that a long list of lost files does not start a crowd of git processes. */
export async function factsAt(snapshot: Snapshot, stored: StoredFact[]): Promise<Fact[]> {
  await snapshot.load(stored.flatMap(({ cites }) => cites.map(({ path }) => path)));
  const facts: Fact[] = [];
  for (const each of stored) facts.push(await factAt(snapshot, each));
  return facts;
}

/** Quoted, so that no fact can pass for Headcount's own words or for another fact. */
export const asLine = (fact: Fact): string =>
  [
    `- ${fact.id} (${fact.kind}, ${labelOf(fact)}):`,
    ...[fact.text, ...fact.cites.map(formatPlace)].map((text) => JSON.stringify(text)),
  ].join(' ');

/** Backticks are left, since facts name commands; with them, text still cannot become a link, an image or HTML. */
const escapeMarkdown = (text: string): string =>
  text.replace(/[\\<[\]*]|^[#>+~=-]|^`(?=``)|(?<=^\d+)[.)]/g, '\\$&').replaceAll('\n', ' ');

export function asMarkdown(name: string, facts: Fact[]): string {
  const item = (fact: Fact) =>
    `- ${escapeMarkdown(fact.text)} (${[...fact.cites.map(formatPlace).map(escapeMarkdown), labelOf(fact)].join('; ')})`;
  const sections = KINDS.flatMap((kind) => {
    const items = facts.filter((fact) => fact.kind === kind).map(item);
    const heading = `## ${kind.charAt(0).toUpperCase()}${kind.slice(1)}s`;
    return items.length > 0 ? [heading, items.join('\n')] : [];
  });
  return `${[`# Memory of ${escapeMarkdown(name)}`, ...sections].join('\n\n')}\n`;
}
