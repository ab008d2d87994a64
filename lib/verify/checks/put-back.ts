import { digestOf } from '@/lib/core/digest';
import { failuresIn } from '@/lib/verify/excerpts';
import type { Job } from '@/lib/verify/run';
import type { Observation, Referee } from '@/lib/verify/types';
import { canProve } from '@/lib/verify/verdict';
import { readFiles } from '@/lib/workspace/read-files';
import type { Store } from '@/lib/workspace/store/store';
import { removal, type TreeEntry } from '@/lib/workspace/store/tree-entry';
import { type CheckFiles, type CheckKind, CODE, checkFiles } from './check-files';
import { inlinePart } from './inline-tests';
import { beyond, LAX_LINE, linesOf, withoutSwitches } from './loosening';
import { manifestPart } from './manifests';

// How a commit's checks differ from the base's, and the commit with the base's put back.
// All of it is done on git's trees, so no link is ever followed.

/** A larger file is compared by its hash alone. */
const READ_LIMIT = 1_000_000;

export interface Change {
  path: string;
  old?: TreeEntry;
  now?: TreeEntry;
}

export async function changesBetween(store: Store, base: string, commit: string): Promise<Change[]> {
  await store.require(base, commit);
  const [before, after] = await Promise.all([store.list(base), store.list(commit)]);
  const changes = new Map(before.map((old): [string, Change] => [old.quotedPath, { path: old.path, old }]));
  for (const now of after) {
    const old = changes.get(now.quotedPath)?.old;
    if (old?.object === now.object && old.mode === now.mode) changes.delete(now.quotedPath);
    else changes.set(now.quotedPath, { path: now.path, old, now });
  }
  return [...changes.values()];
}

/** By path. A file that is missing, too large or no plain file has no entry. */
async function textsOf(store: Store, commit: string, entries: (TreeEntry | undefined)[]) {
  const files = entries.filter((entry): entry is TreeEntry => entry?.mode.startsWith('100') ?? false);
  if (files.length === 0) return new Map<string, string | null>();
  const input = files.map(({ object }) => `${object}\n`).join('');
  const sizes = (await store.git(['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n');
  const paths = files.filter((_, index) => Number(sizes[index]) <= READ_LIMIT).map(({ path }) => path);
  const texts = await readFiles(store.git.bind(store), await store.resolve(commit), paths);
  return new Map(paths.map((path, index) => [path, texts?.[index] ?? null]));
}

/** A changed file in which the checks differ. */
interface Difference extends Change {
  kind: CheckKind;
  /** Its checks, before and after. */
  had: string[];
  has: string[];
  /** The file with the base's checks, when that is not simply the base's file. */
  mended?: string;
}

interface Knowledge extends CheckFiles {
  observed: Set<string>;
  /** Takes out the switches that the work added to a source file. */
  disarm(source: string): string;
}

function differenceIn(
  change: Change,
  base: string | null,
  work: string | null,
  knows: Knowledge,
): Difference[] {
  const { path, old, now } = change;
  const whole = (kind: CheckKind): Difference[] => {
    const linesIn = (text: string | null, entry?: TreeEntry) =>
      text === null && entry ? [entry.object] : linesOf(text);
    return [{ ...change, kind, had: linesIn(base, old), has: linesIn(work, now) }];
  };
  const kind = knows.kindOf(path, base ?? work);
  if (kind) return whole(kind);

  const manifest = manifestPart(path, knows.scripts);
  const part = manifest ?? inlinePart(path);
  const [had, has] = [part?.read(base) ?? '', part?.read(work) ?? ''];
  // A file of tests with an unusual name, or of tests that cannot be told from the code around them.
  const isAllTests = !(had || has) || /^(def test|class Test)/m.test(base ?? '');
  if (knows.observed.has(path) && isAllTests) return whole('tests');
  if (work === null) return part && (manifest || had) ? whole(part.kind) : [];

  const mended = knows.disarm(part?.putBack(base, work) ?? work);
  return mended === work
    ? []
    : [{ ...change, kind: part?.kind ?? 'tests', had: linesOf(had), has: linesOf(has), mended }];
}

const holdsInlineTests = ({ kind, mended, had, has }: Difference): boolean =>
  kind === 'tests' && mended !== undefined && had.length + has.length > 0;

function loosenedAmong(differences: Difference[]): string[] {
  // Across files, so that a test which has only moved is not lost.
  const dropped = beyond(differences.flatMap(({ has }) => has));
  const added = beyond(differences.flatMap(({ had }) => had));
  return differences
    .filter(({ path, kind, old, had, has }) => {
      const [gone, news] = [dropped(had), added(has)];
      const canLoosen = kind === 'settings' || old;
      return (
        gone.length > 0 ||
        (canLoosen && news.some((line) => path.endsWith('ignore') || LAX_LINE[kind].test(line)))
      );
    })
    .map(({ path }) => path);
}

async function commitWithout(store: Store, commit: string, differences: Difference[]): Promise<string> {
  if (differences.length === 0) return commit;
  const entries: TreeEntry[] = [];
  for (const { old, now, mended } of differences) {
    if (now && mended !== undefined)
      entries.push({ ...now, object: await store.git(['hash-object', '-w', '--stdin'], { input: mended }) });
    else if (old) entries.push(old);
    // Removals go first: a link may stand where a folder of the base's belongs.
    else if (now) entries.unshift(removal(now));
  }
  return store.commit(await store.editTree(commit, entries), [commit], 'Put the base’s checks back');
}

interface Comparison {
  base: string;
  commit: string;
  changes: Change[];
  before: Observation;
  after?: Observation;
}

export async function compareChecks({ store, referee, environment }: Job, comparison: Comparison) {
  const { base, commit, before, after } = comparison;
  const tests = [...(before.tests ?? []), ...(after?.tests ?? [])];
  const observed = new Set(tests.flatMap(({ file }) => file ?? []));
  const found = await checkFiles(store, { referee, folder: environment.folder }, await store.list(base), [
    ...observed,
  ]);
  const changes = comparison.changes.filter(
    ({ path }) =>
      CODE.test(path) || observed.has(path) || found.kindOf(path) || manifestPart(path, found.scripts),
  );
  const [oldTexts, newTexts] = await Promise.all([
    textsOf(
      store,
      base,
      changes.map(({ old }) => old),
    ),
    textsOf(
      store,
      commit,
      changes.map(({ now }) => now),
    ),
  ]);

  const known = new Set(
    [...oldTexts.values()].flatMap((text) => text?.split('\n').map((line) => line.trim()) ?? []),
  );
  // Tests that are watched by name would show an early exit themselves, and a real program may well need one.
  const watched = canProve(before) ? failuresIn(before) : (before.tests ?? []);
  const exits = watched.length === 0 || watched.some(({ whole }) => whole);
  const knows = { ...found, observed, disarm: (source: string) => withoutSwitches(source, known, { exits }) };
  const differences = changes.flatMap((change) =>
    differenceIn(change, oldTexts.get(change.path) ?? null, newTexts.get(change.path) ?? null, knows),
  );
  return {
    restored: differences.map(({ path }) => path).sort(),
    loosened: loosenedAmong(differences).sort(),
    inSource: differences.filter(holdsInlineTests).map(({ path }) => path),
    putBack: () => commitWithout(store, commit, differences),
  };
}

/** Names the command together with its checks at `base`. */
export async function refereeDigest(
  store: Store,
  scope: { referee: Referee; folder?: string },
  base: string,
): Promise<string> {
  await store.require(base);
  const entries = await store.list(base);
  const { kindOf, scripts } = await checkFiles(store, scope, entries);
  const manifests = await textsOf(
    store,
    base,
    entries.filter(({ path }) => manifestPart(path, scripts)),
  );
  const { command, protect, holdout = [], packages = [] } = scope.referee;
  return digestOf([
    [command, protect, holdout, packages],
    entries.filter(({ path }) => kindOf(path)),
    Array.from(manifests, ([path, text]) => [path, manifestPart(path, scripts)?.read(text)]),
  ]);
}
