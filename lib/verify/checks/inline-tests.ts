import type { Part } from './part';

// Tests that stand in the same file as the code that they test.

interface Block {
  start: number;
  end: number;
  text: string;
  /** Stays the same when the block is edited. */
  key: string;
  /** The block as it can stand alone at the end of a file. */
  alone: string;
}

type Finder = (source: string) => Block[];

const RUST_TEXT =
  /\/\/.*|\/\*[\s\S]*?\*\/|\br(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^\\"])*"|'(?:\\.[^'\n]*|[^\\'\n])'/g;
const SCRIPT_TEXT = /\/\/.*|\/\*[\s\S]*?\*\/|`(?:\\[\s\S]|[^\\`])*`|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'/g;

/** Items that begin at `opening` and end with their braces. `text` finds strings and comments, whose braces do not count. */
const braced =
  (opening: RegExp, text: RegExp): Finder =>
  (source) => {
    const code = source.replace(text, (found) => found.replace(/[^\n]/g, ' '));
    const blocks: Block[] = [];
    for (const { index: start } of code.matchAll(opening)) {
      if (start < (blocks.at(-1)?.end ?? 0)) continue;
      const end = endOfItem(code, start);
      const key = /\b(?:mod|fn|use) +[\w:]+/.exec(code.slice(start, end))?.[0] ?? '';
      blocks.push({ start, end, key, text: source.slice(start, end), alone: source.slice(start, end) });
    }
    return blocks;
  };

function endOfItem(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    const sign = code.charAt(at);
    if ('([{'.includes(sign)) depth++;
    else if (')]}'.includes(sign) && --depth < 0) return at;
    if (depth === 0 && (sign === '}' || sign === ';')) return at + 1;
  }
  return code.length;
}

/** Examples in documentation, which a runner executes. */
const examples =
  (pattern: RegExp, alone: (text: string, number: number) => string): Finder =>
  (source) =>
    Array.from(source.matchAll(pattern), ({ 0: text, index: start }, number) => ({
      start,
      end: start + text.length,
      text,
      key: text.trim().split('\n')[0] ?? '',
      alone: alone(text, number),
    }));

const rustItems = braced(
  /(?:#\[[^\]\n]*\]\s*){0,8}#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b|rstest\b)/g,
  RUST_TEXT,
);
const rustExamples = examples(
  /^[ \t]*\/\/[/!] *```.*\n(?:[ \t]*\/\/[/!].*\n)*?[ \t]*\/\/[/!] *``` *\r?\n/gm,
  (text, number) => `${text.replaceAll('//!', '///')}pub fn base_example_${number}() {}`,
);
const pythonExamples = examples(
  /^[ \t]*>>> .*\n(?:(?![ \t]*\r?$|.*(?:"""|''')).*\n)*(?:[ \t]*[^\s"'].*?(?="""|'''))?/gm,
  (text, number) => `def base_example_${number}():\n    r"""\n${text}\n"""`,
);
const vitestBlocks = braced(/\bif *\(import\.meta\.vitest\)/g, SCRIPT_TEXT);

/** A block that the work edited gives way to the base's, one that it added goes, and one that it deleted goes last. */
function splice(find: Finder, base: string, work: string): string {
  const [old, now] = [find(base), find(work)];
  const [had, has] = [old, now].map((blocks) => new Set(blocks.map(({ text }) => text)));
  const homeless = old.filter(({ text }) => !has?.has(text));
  let [result, at] = ['', 0];
  for (const { start, end, key } of now.filter(({ text }) => !had?.has(text))) {
    const twin = homeless.findIndex((block) => block.key === key);
    result += work.slice(at, start) + (twin < 0 ? '' : homeless.splice(twin, 1)[0]?.text);
    at = end;
  }
  return [result + work.slice(at), ...homeless.map(({ alone }) => `${alone}\n`)].join('\n');
}

const partOf = (...finders: Finder[]): Part => ({
  kind: 'tests',
  read: (content) =>
    finders
      .flatMap((find) => find(content ?? ''))
      .map(({ text }) => text.replace(/^[ \t]*\/\/[/!]/gm, ''))
      .join('\n'),
  putBack: (base, work) => finders.reduce((text, find) => splice(find, base ?? '', text), work),
});

const LANGUAGES: [RegExp, Part][] = [
  [/\.rs$/, partOf(rustItems, rustExamples)],
  [/\.py$/, partOf(pythonExamples)],
  [/\.[cm]?[jt]sx?$/, partOf(vitestBlocks)],
];

export const inlinePart = (file: string): Part | undefined =>
  LANGUAGES.find(([name]) => name.test(file))?.[1];
