import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { inspect, stripVTControlCharacters } from 'node:util';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { execa } from 'execa';
import { Parser as XmlParser } from 'htmlparser2';
import { type Result, Parser as TapParser } from 'tap-parser';
import { storable } from '@/lib/core/text';
import type { TestResult } from '@/lib/verify/types';
import type { Room } from '@/lib/workspace/checkout/room';
import { splitAtNul } from '@/lib/workspace/git';
import { shallowPart } from '@/lib/workspace/markup';

export const REPORT_LIMIT = 20_000_000;
const FAILURE_LIMIT = 1000;
const DEEPEST_TAP = / {200}/;

const JUNIT_STATUS = new Map<string, TestResult['status']>([
  ['failure', 'fail'],
  ['error', 'fail'],
  ['skipped', 'skip'],
  ['flakyFailure', 'flaky'],
  ['flakyError', 'flaky'],
]);

/** One list of tests for each report: those in files written since `startMark` was, then those printed. */
export async function readReports(room: Room, startMark: string, printed: string): Promise<TestResult[][]> {
  const skipped = ['(', '-name', 'node_modules', '-o', '-name', '.git', ')', '-prune'];
  const reports = ['-type', 'f', '(', '-name', '*.xml', '-o', '-name', '*.tap', ')', '-newer', startMark];
  const args = [
    room.checkout.host,
    room.tmp.host,
    ...skipped,
    '-o',
    ...reports,
    '-size',
    `-${REPORT_LIMIT}c`,
  ];
  // Nothing runs in the room now, and find follows no link.
  const { stdout } = await execa('find', [...args, '-print0'], { reject: false });
  const written: TestResult[][] = [];
  let size = 0;
  for (const file of splitAtNul(stdout).sort()) {
    const bytes = await readFile(file).catch(() => Buffer.alloc(0));
    size += bytes.length;
    if (size > 5 * REPORT_LIMIT) return [];
    written.push(...parseReports(new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes)));
  }
  return [...written, ...parseReports(printed).filter(isNewBeside(written.flat()))];
}

/**
 * Tells a report of other tests from a second report of the `known` ones. Reporters write the file and the
 * suites each in their own way, but all end a name with the test's own title.
 */
export function isNewBeside(known: TestResult[]): (report: TestResult[]) => boolean {
  const words = (name: string) => name.slice(-300).match(/[\p{L}\p{N}]+/gu) ?? [];
  const titles = new Set(known.map(({ name }) => words(name.split(' › ').at(-1) ?? '').join(' ')));
  // Reports name a whole file from their own folder, and pytest's leaves off the extension.
  for (const { file, whole } of known) {
    if (!file || !whole) continue;
    const { base, name } = path.parse(file);
    titles.add(words(base).join(' ')).add(words(name).join(' '));
  }
  const isKnown = ({ name }: TestResult) =>
    words(name).some((_, start, all) => titles.has(all.slice(start).join(' ')));
  return (report) => report.filter(isKnown).length * 2 < report.length;
}

/** Reads JUnit XML or TAP, with any other output around it. Anything else holds no tests. */
export function parseReports(text: string): TestResult[][] {
  const plain = stripVTControlCharacters(text).replace(/\r\n?/g, '\n');
  const xml = plain.search(/^[ \t]*(<\?xml[^>\n]*>)?<testsuites?[\s>]/m);
  const reports = xml >= 0 && !/^TAP version/m.test(plain) ? [parseJUnit(plain.slice(xml))] : parseTap(plain);
  return reports.map((tests) => tests.map((test) => ({ ...test, name: storable(test.name) })));
}

const failureOf = (message: unknown) =>
  typeof message === 'string' && message !== '' && { failure: storable(message.slice(0, FAILURE_LIMIT)) };

/** tape and node:test write `expected` and `actual`, and node-tap writes a `diff`. */
function tapMessage(diag: Result['diag']): string {
  const { message, error, expected, actual, diff } = diag ?? {};
  const values =
    expected === undefined && actual === undefined
      ? [diff]
      : [`Expected: ${inspect(expected)}`, `Received: ${inspect(actual)}`];
  const said = [message ?? error].filter((text) => typeof text === 'string');
  const hasDiff = said.some((text) => /^\+ actual/m.test(text));
  return [...said, ...(hasDiff ? [] : values)].filter((text) => typeof text === 'string').join('\n');
}

const joined = (names: (string | undefined)[]) => [...new Set(names.filter(Boolean))].join(' › ');

function parseJUnit(xml: string): TestResult[] {
  const tests: TestResult[] = [];
  const suites: (string | undefined)[] = [];
  let current: TestResult | null = null;
  /** The text of the open `<failure>`, which is its message where it has no attribute for one. */
  let body: string | null = null;
  const handlers = {
    onopentag(tag: string, { name, classname, message }: Record<string, string>) {
      if (tag === 'testsuite') suites.push(name);
      else if (tag === 'testcase')
        current = { name: joined([...suites.slice(-10), classname, name]), status: 'pass' };
      else if (current && current.status !== 'fail') {
        const status = JUNIT_STATUS.get(tag) ?? current.status;
        current = { ...current, status, ...(status === 'fail' && failureOf(message)) };
        if (status === 'fail' && !message) body = '';
      }
    },
    ontext(text: string) {
      if (body !== null) body += text;
    },
    onclosetag(tag: string) {
      if (current && body) current = { ...current, ...failureOf(body.trim()) };
      body = null;
      if (tag === 'testsuite') suites.pop();
      if (tag !== 'testcase' || !current) return;
      tests.push(current);
      current = null;
    },
  };
  // Not ended, so that a test which the file breaks off in does not count as passed.
  new XmlParser(handlers, { xmlMode: true }).write(shallowPart(xml, { xmlMode: true }));
  return tests;
}

function parseTap(text: string): TestResult[][] {
  if (!/^(TAP version \d+|1\.\.\d+)/m.test(text)) return [];
  // One command can run several suites, and each prints a document of its own.
  return text.split(/^(?=TAP version \d+$)/m).map((document) => {
    const parser = new TapParser();
    const tests = listen(parser);
    parser.end(
      document
        .split('\n')
        .filter((line) => !DEEPEST_TAP.test(line))
        .join('\n'),
    );
    return tests;
  });
}

/** A group's own line follows those of its members, and gives them its name. */
function listen(parser: TapParser): TestResult[] {
  const tests: TestResult[] = [];
  let members: TestResult[] = [];
  parser.on('child', (child: TapParser) => {
    members = listen(child);
  });
  parser.on('assert', ({ ok, skip, todo, name, id, diag }: Result) => {
    const own = name || `test ${id}`;
    const status = skip || todo ? 'skip' : ok ? 'pass' : 'fail';
    for (const member of members) tests.push({ ...member, name: joined([own, member.name]) });
    const failedByItself = status === 'fail' && members.every((member) => member.status !== 'fail');
    const failure = status === 'fail' && failureOf(tapMessage(diag));
    if (members.length === 0 || failedByItself) tests.push({ name: own, status, ...failure });
    members = [];
  });
  return tests;
}
