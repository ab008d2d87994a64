// Runs `go test` with -json, and prints what it would have printed without.
const { spawnSync } = require('node:child_process');
const { readdirSync, readFileSync } = require('node:fs');
const path = require('node:path');
const { UNFINISHED, record } = require('./records.cjs');
const { args, parseJson, program, relay } = require('./relay.cjs');

const flags = [...args, ...(process.env.GOFLAGS ?? '').split(' ')];
const has = (names) => flags.some((flag) => new RegExp(`^--?(test\\.)?(${names})($|=(?!false))`).test(flag));
const wantsJson = has('json');
const isVerbose = has('v|bench|fuzz');
/** -C must come first, before `test` or after it. */
const [changeFolder = []] = [0, 1]
  .filter((at) => /^--?C($|=)/.test(args[at]))
  .map((at) => args.slice(at, at + (args[at].includes('=') ? 1 : 2)));
const PROGRESS = /^=== (RUN|PAUSE|CONT|NAME|ATTR) /;

const packages = new Map();
/** Before Go 1.24 the compiler's errors are plain lines, under a heading that names the package. */
const buildErrors = new Map();
let building = '';

function packageOf(name) {
  if (!packages.has(name)) packages.set(name, { tests: new Map(), output: [] });
  return packages.get(name);
}

function readPlain(text) {
  const [, heading] = /^# ([^\s[]+?)(?:_test)?(?:\s|$)/.exec(text) ?? [];
  if (heading) building = heading;
  else if (!/^(#|FAIL\b)/.test(text)) buildErrors.set(building, (buildErrors.get(building) ?? '') + text);
  const [, unbuilt] = /^FAIL\t(\S+) \[(build|setup) failed\]/.exec(text) ?? [];
  if (unbuilt) Object.assign(packageOf(unbuilt), { status: 'fail', isUnbuilt: true });
}

function line(text) {
  const event = parseJson(text);
  const print = (output) => wantsJson || process.stdout.write(output);
  if (wantsJson) process.stdout.write(`${text}\n`);
  if (!event?.Action || !event.Package) {
    const output = event?.Action ? (event.Output ?? '') : `${text}\n`;
    readPlain(output);
    return print(output);
  }
  const { Action: action, Output: output } = event;
  const pack = packageOf(event.Package);
  // Before Go 1.20, a test that ends the process is given its package's result.
  if (['ok  ', 'FAIL'].some((word) => output?.startsWith(`${word}\t${event.Package}\t`))) pack.isOver = true;
  const name = pack.isOver ? undefined : event.Test;
  if (name && !pack.tests.has(name)) pack.tests.set(name, { output: [] });
  const subject = name ? pack.tests.get(name) : pack;
  if (output) {
    if (isVerbose) print(output);
    if (output.startsWith('FAIL\t')) readPlain(output);
    // Nor is a result understood there when it follows output with no end of line.
    const [, result, title] = /.--- (PASS|FAIL|SKIP): (\S+) \(/.exec(output.trimStart()) ?? [];
    const ended = pack.tests.get(title);
    if (isRunning(ended?.status)) ended.status = result.toLowerCase();
    if (!PROGRESS.test(output)) subject.output.push(output);
    return;
  }
  if (action === 'run') subject.output = subject.hasFailed ? subject.output : [];
  if (action === 'fail') subject.hasFailed = true;
  if (['run', 'pause', 'cont', 'pass', 'fail', 'skip'].includes(action)) subject.status = action;
  if (!name && !isVerbose && ['pass', 'fail', 'skip'].includes(action)) print(summary(pack));
}

/** With -count, one failure is enough. A test that was running when its package passed did not itself pass. */
const isFailed = ({ hasFailed, status }) => hasFailed || status === 'fail' || isRunning(status);
const isRunning = (status) => status === 'run' || status === 'cont';
const isResult = (text) => /^\s*--- (FAIL|PASS|SKIP): /.test(text);

function summary({ tests, output, status }) {
  if (status !== 'fail') return output.at(-1) ?? '';
  const failed = [...tests.values()].filter(isFailed);
  const resultFirst = (lines) => [...lines.filter(isResult), ...lines.filter((text) => !isResult(text))];
  return [...failed.flatMap((test) => resultFirst(test.output)), ...output].join('');
}

function folders() {
  const tags = args.flatMap((arg, at) =>
    /^--?tags($|=)/.test(arg) ? args.slice(at, at + (arg.includes('=') ? 1 : 2)) : [],
  );
  const list = [
    'list',
    ...changeFolder,
    ...tags,
    '-e',
    '-find',
    '-f',
    '{{.ImportPath}}\t{{.Dir}}',
    ...packages.keys(),
  ];
  const { stdout } = spawnSync(program, list, { encoding: 'utf8' });
  return new Map(stdout.split('\n').map((row) => row.split('\t')));
}

function filesOfTests(folder) {
  const files = new Map();
  for (const name of readdirSync(folder).filter((name) => name.endsWith('_test.go'))) {
    const file = path.join(folder, name);
    for (const [, test] of readFileSync(file, 'utf8').matchAll(/^\s*func (\w+)\(/gm)) files.set(test, file);
  }
  return files;
}

/** Errors look like log lines, and tend to come last. A long log therefore goes after its own end. */
function errorFirst(said) {
  const entries = said.split(/^(?= +\S+\.go:\d+: |panic: )/m);
  const start = entries.findIndex(
    (_, at) =>
      at === entries.length - 1 || (at > entries.length - 9 && entries.slice(at).join('').length <= 200),
  );
  if (start === 0) return said;
  const place = /\S+\.go:\d+/.exec(entries[start])?.[0] ?? 'its end';
  return `${entries.slice(start).join('')}    at ${place}, after:\n${entries.slice(0, start).join('')}`;
}

function end() {
  if (packages.size === 0) return;
  const known = folders();
  for (const [name, { tests, output, status, isUnbuilt }] of [...packages].sort()) {
    const folder = known.get(name);
    const files = folder ? filesOfTests(folder) : new Map();
    const ran = [...tests].filter(
      ([title, test]) => test.status !== 'pause' && !title.startsWith('Benchmark'),
    );
    for (const [title, test] of ran) {
      const titles = title.split('/');
      const file = files.get(titles[0]);
      const said = test.output.filter((text) => !isResult(text)).join('');
      const failure =
        errorFirst(said) || (test.hasFailed ? 'It or one of its subtests failed.' : UNFINISHED.failure);
      const result = isFailed(test) ? 'fail' : (test.status ?? 'absent');
      record({ file, titles: file ? titles : [name, ...titles], status: result, failure });
    }
    const isUnexplained = status === 'fail' && !ran.some(([, test]) => isFailed(test));
    const namesNone =
      status === 'pass' && tests.size === 0 && !/no tests to run|coverage:/.test(output.join(''));
    const errors = isUnbuilt && (buildErrors.get(name) ?? [...buildErrors.values()].join(''));
    if (isUnexplained || namesNone)
      record({
        file: folder,
        titles: [`package ${name}`],
        status,
        failure: errors || output.join(''),
        whole: true,
      });
  }
}

const at = args.indexOf('test');
const isFirst = at === 0 || (args[0] === changeFolder[0] && at === changeFolder.length);
if (!isFirst || has('c|n|h|help|list')) relay(args);
else {
  const after = changeFolder.length + 1;
  relay([...args.slice(0, after), '-json', ...args.slice(after)], { line, end });
}
