import { posix } from 'node:path';
import { badInput } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import { type Cite, formatPlace, MAX_CITES, type Place } from './fact';
import type { Snapshot } from './snapshot';

const LINES_OF_A_CHANGE = 20;
const LONGEST_SEARCHED_LINE = 500;

export function parsePlace(text: string): Place {
  const [, path, first, last = first] = /^([^\0\n]+):(\d+)(?:-(\d+))?$/.exec(text.trim()) ?? [];
  const [line, endLine] = [Number(first), Number(last)];
  if (!path || line < 1 || endLine < line)
    throw badInput(`"${oneLine(text, 80)}" names no lines. Cite them as src/tax.js:12 or src/tax.js:12-20.`);
  return { path: posix.normalize(path), line, endLine };
}

/** The lines at which the quote begins. */
const startsOf = (quote: string[], lines: string[]): number[] =>
  lines.flatMap((_, start) => (quote.every((line, at) => lines[start + at] === line) ? start + 1 : []));

export async function pin(snapshot: Snapshot, place: Place): Promise<Cite> {
  const { line, endLine = line } = place;
  const lines = (await snapshot.lines(place.path)) ?? [];
  if (line < 1 || endLine < line || endLine > lines.length) return { ...place, quote: null, copies: 0 };
  const quote = lines.slice(line - 1, endLine);
  return { ...place, quote, copies: startsOf(quote, lines).length };
}

export async function pinAll(snapshot: Snapshot, places: Place[]): Promise<Cite[]> {
  await snapshot.load(places.map(({ path }) => path));
  return Promise.all(places.map((place) => pin(snapshot, place)));
}

/** For a writer who can be told of a mistake. */
export async function pinOrRefuse(snapshot: Snapshot, places: string[]): Promise<Cite[]> {
  const cites = await pinAll(snapshot, places.map(parsePlace));
  const missing = cites.find((cite) => !cite.quote);
  if (missing)
    throw badInput(
      `There is no ${formatPlace(missing)}. Cite committed lines, by their path from the top of the repository.`,
    );
  return cites;
}

/** Where the cited lines are now, or null if they have changed. */
export async function locate(snapshot: Snapshot, { path, line, quote, copies }: Cite): Promise<Place | null> {
  if (!quote) return null;
  const here = await snapshot.lines(path);
  const placeAt = (path: string, line: number) => ({ path, line, endLine: line + quote.length - 1 });
  if (quote.every((text, at) => here?.[line - 1 + at] === text)) return placeAt(path, line);

  for (const file of here ? [path] : await snapshot.filesWith(mostTelling(quote))) {
    const starts = startsOf(quote, (await snapshot.lines(file)) ?? []);
    const [nearest] = starts.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    // With one copy fewer, what is found may be a twin of the lines that changed.
    if (nearest && starts.length >= copies) return placeAt(file, nearest);
  }
  return null;
}

const mostTelling = (quote: string[]): string =>
  quote
    .reduce((longest, line) => (line.length > longest.length ? line : longest))
    .replace(/\0.*/s, '')
    .slice(0, LONGEST_SEARCHED_LINE);

/** The first lines that a patch adds to each file. */
export function placesChangedBy(patch: string): Place[] {
  const places = patch.split(/^diff --git /m).flatMap((file) => {
    const [, path, start, body] = /^\+\+\+ b\/(.+?)\t?\n@@ -\S+ \+(\d+).*\n([\s\S]*)/m.exec(file) ?? [];
    if (!path || !body) return [];
    let line = Number(start);
    const added: number[] = [];
    for (const text of body.split('\n')) {
      if (text.startsWith('+')) added.push(line++);
      else if (added.length > 0) break;
      else if (text.startsWith('@@')) line = Number(/\+(\d+)/.exec(text)?.[1]);
      else if (text.startsWith(' ')) line++;
    }
    const [first] = added;
    return first ? [{ path, line: first, endLine: added.slice(0, LINES_OF_A_CHANGE).at(-1) }] : [];
  });
  return places.slice(0, MAX_CITES);
}
