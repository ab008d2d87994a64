import { readFile } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { execa } from 'execa';
import { Parser as XmlParser } from 'htmlparser2';
import { type Result, Parser as TapParser } from 'tap-parser';
import { oneLine, storable } from '@/lib/core/text';
import type { Room } from '@/lib/workspace/checkout/room';
import { splitAtNul } from '@/lib/workspace/git';
import { shallowPart } from '@/lib/workspace/markup';
import type { TestResult } from '@/lib/workspace/types';

export const REPORT_LIMIT = 20_000_000;
const NAME_LIMIT = 500;
const DEEPEST_TAP = / {200}/;

const JUNIT_STATUS = new Map<string, TestResult['status']>([
  ['failure', 'fail'],
  ['error', 'fail'],
  ['skipped', 'skip'],
  ['flakyFailure', 'flaky'],
  ['flakyError', 'flaky'],
]);

/** The tests in report files written since `startMark` was, or else in what the runner printed. */
export async function readTests(room: Room, startMark: string, printed: string): Promise<TestResult[]> {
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
    written.push(parseReport(new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes)));
  }
  const tests = written.flat();
  return toldApart(tests.length > 0 ? tests : parseReport(printed));
}

/** Reads JUnit XML or TAP, with any other output around it. Anything else holds no tests. */
export function parseReport(text: string): TestResult[] {
  const plain = stripVTControlCharacters(text).replace(/\r\n?/g, '\n');
  const xml = plain.search(/^[ \t]*(<\?xml[^>\n]*>)?<testsuites?[\s>]/m);
  const tests = xml >= 0 && !/^TAP version/m.test(plain) ? parseJUnit(plain.slice(xml)) : parseTap(plain);
  return tests.map(({ name, status }) => ({ name: storable(oneLine(name, NAME_LIMIT)), status }));
}

const joined = (names: (string | undefined)[]) => [...new Set(names.filter(Boolean))].join(' › ');

function parseJUnit(xml: string): TestResult[] {
  const tests: TestResult[] = [];
  const suites: (string | undefined)[] = [];
  let current: TestResult | null = null;
  const handlers = {
    onopentag(tag: string, { name, classname }: Record<string, string>) {
      if (tag === 'testsuite') suites.push(name);
      else if (tag === 'testcase')
        current = { name: joined([...suites.slice(-10), classname, name]), status: 'pass' };
      else if (current && current.status !== 'fail') current.status = JUNIT_STATUS.get(tag) ?? current.status;
    },
    onclosetag(tag: string) {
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

function parseTap(text: string): TestResult[] {
  if (!/^(TAP version \d+|1\.\.\d+)/m.test(text)) return [];
  // One command can run several suites, and each prints a document of its own.
  return text.split(/^(?=TAP version \d+$)/m).flatMap((document) => {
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
  parser.on('assert', ({ ok, skip, todo, name, id }: Result) => {
    const own = name || `test ${id}`;
    const status = skip || todo ? 'skip' : ok ? 'pass' : 'fail';
    for (const member of members) tests.push({ ...member, name: joined([own, member.name]) });
    const failedByItself = status === 'fail' && members.every((member) => member.status !== 'fail');
    if (members.length === 0 || failedByItself) tests.push({ name: own, status });
    members = [];
  });
  return tests;
}

/** Two tests with one name would otherwise read as one flaky test. */
function toldApart(tests: TestResult[]): TestResult[] {
  const counts = new Map<string, number>();
  return tests.map(({ name, status }) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { name: count > 1 ? `${name} (${count})` : name, status };
  });
}
