import type { CheckKind } from './check-files';

// What a change's own lines say of the checks. A run shows whether a test ran, but not how much it asked.

/** Comments, imports, bare punctuation and Make's list of names ask nothing. */
const ASKS_NOTHING =
  /^(\/\/|#(?![[!])|\/\*|\*|;|(import|from|use|package|#include)\b|\.PHONY)|^(const|let|var) [^=]+= *require\(|^\W*$/;

/** The lines that ask something, spelled so that a formatter's changes do not show. */
export const linesOf = (text: string | null): string[] =>
  (text ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !ASKS_NOTHING.test(line))
    .map((line) => line.replace(/\s+/g, '').replace(/["`]/g, "'").replace(/[,;]$/, ''));

/** Each of `lines` that `others` lacks. One of `others` answers for one line only. */
export function beyond(others: string[]): (lines: string[]) => string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return (lines) =>
    lines.filter((line) => {
      const left = counts.get(line) ?? 0;
      counts.set(line, left - 1);
      return left <= 0;
    });
}

/** Matched against `linesOf`, which have no spaces. */
export const LAX_LINE: Record<CheckKind, RegExp> = {
  tests: /^return$|^(process\.|sys\.)?exit(0|\(0?\))$|\|\|(true|:)$|^set\+e/,
  settings: /ignore|exclude|skip|deselect|disable|false|'off'|allow|\|\|(true|:)|exit0|NDEBUG/i,
};

type Switch = [RegExp, string];

/** Ways in which the product's own code can turn a check off, each with what takes it out again. */
const SUPPRESSIONS: Switch[] = [
  [
    /(\/\/|\/\*)\s*(@ts-(ignore|nocheck|expect-error)|(eslint|oxlint)-disable|biome-ignore|prettier-ignore|(istanbul|[cv]8) ignore|nolint)/,
    '$1',
  ],
  [
    /#\s*(type: *ignore|noqa|(ruff|flake8): *noqa|mypy:|pyright:|pylint: *disable|pragma: *no cover|rubocop:disable)/,
    '#',
  ],
  [/#!?\[allow\([^\]]*\)\]/, ''],
  [/^\s*#\s*define\s+NDEBUG\b.*/, ''],
  [/^\s*(doc|auto)?tests?\s*=\s*false\b.*|^\s*harness\s*=\s*false\b.*/, ''],
  [/\b((?:assert|expect|chai|TestCase)['")]*(?:\.\w+)+)\s*=(?![=>])/, '$1 ==='],
];

/** Ways to end with success before the checks have had their say. */
const EARLY_EXITS: Switch[] = [
  [
    /\b(process\.(reallyE|e)xit|Deno\.exit|sys\.exit|os\._exit|(?<![.:])(_?exit|quit))\(\s*0?\s*\)|\braise SystemExit(\(0?\))?/,
    '0',
  ],
  [/\bprocess\.exitCode\s*=\s*0\b/, '0'],
  [/\bprocess\.(on|once)\((['"`])(uncaughtException|unhandledRejection|exit)\2/, "process.$1('never'"],
  [/\bexit +0\b|^\s*exit\s*$/, 'true'],
];

/** The source without the switches that the work added. `known` are the base's lines, in any file that changed. */
export function withoutSwitches(source: string, known: Set<string>, { exits }: { exits: boolean }): string {
  const switches = exits ? [...SUPPRESSIONS, ...EARLY_EXITS] : SUPPRESSIONS;
  return source
    .split('\n')
    .map((line) =>
      known.has(line.trim())
        ? line
        : switches.reduce((text, [pattern, harmless]) => text.replace(pattern, harmless), line),
    )
    .join('\n');
}
