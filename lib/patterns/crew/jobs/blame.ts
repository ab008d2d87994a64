import { posix } from 'node:path';
import type { JobContext } from '@/lib/supervisor/pattern';
import { failuresIn } from '@/lib/verify/excerpts';
import type { Check } from '@/lib/verify/types';
import { isRed } from '@/lib/verify/verdict';

// The Builder cannot change the test author's files, so a failure that lies in them has to go to the author.

/** Errors that no implementation could cure. A missing export is a syntax error too, and is the Builder's. */
const SLIP =
  /\b(ReferenceError|NameError|IndentationError|SyntaxError(?!.*(export|Unexpected token .* in JSON|valid JSON)))\b|is not defined|fixture '\w+' not found/;

/** Whether the gating tests fail on a slip of their own, which passes through none of the `built` files. */
export function isFaultOfTests(check: Check, paths: string[], built: string[]): boolean {
  const failures = failuresIn(check);
  const isNamed = failures.length > 0 && failures.every(({ whole, failure }) => failure && !whole);
  const errors = isNamed ? failures.map(({ failure = '' }) => failure) : [check.output];
  const words = (error: string) => new Set(error.split(/[^\w.-]+/));
  const cites = (error: string, files: string[]) =>
    files.some((file) => words(error).has(posix.basename(file)));
  return cites(check.output, paths) && errors.every((error) => SLIP.test(error) && !cites(error, built));
}

/** Whether the project's referee, such as its linter, would pass the same work without the author's files. */
export async function isFaultOfSuitesTests(
  { files, referee, run }: JobContext,
  { before }: { before: Check },
  { base, commit, paths }: { base: string; commit: string; paths: string[] },
): Promise<boolean> {
  if (!referee || paths.length === 0) return false;
  return !isRed(before, await run(referee, await files.trees.overlay(commit, base, paths, 'The work alone')));
}
