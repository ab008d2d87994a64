// Reads what `cargo test` prints. Cargo's JSON messages, which are not shown, say where each binary comes from.
const { existsSync } = require('node:fs');
const path = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const { UNFINISHED, record } = require('./records.cjs');
const { args, parseJson, relay } = require('./relay.cjs');

const isQuietFlag = (arg) => arg === '-q' || arg === '--quiet';
/** Quiet output names no tests, so the flag is taken away and its work is done here. */
const isQuiet = args.some(isQuietFlag);
const CHATTER = /^ +(Compiling|Finished|Running|Doc-tests|Locking|Blocking) |^test .* \.\.\. (ok|ignored.*)$/;
const hasOwnFormat = args.some((arg) => arg.startsWith('--message-format'));

/** By the name of a binary or of a library: its first source file, and the folder of its package. */
const targets = new Map();
let isBuilt = false;
let errors = '';
let binary;

function line(raw) {
  const message = isBuilt ? undefined : parseJson(raw);
  if (message?.reason === 'build-finished') isBuilt = message.success;
  if (message?.reason === 'compiler-artifact') {
    const target = { root: message.target.src_path, folder: path.dirname(message.manifest_path) };
    targets.set(path.basename(message.executable ?? message.target.name.replace(/-/g, '_')), target);
  }
  if (message?.reason) return hasOwnFormat && process.stdout.write(`${raw}\n`);

  const text = stripVTControlCharacters(raw);
  const [, docs, program] = / {3}(?:Doc-tests (\S+)|Running .*?([\w-]+-[0-9a-f]{16})\b.*)$/.exec(text) ?? [];
  // One that Cargo has not announced is run by a test.
  const target = targets.get(docs?.replace(/-/g, '_') ?? program);
  // A test that ended the process left its line open, and this one goes on from there.
  if (binary) read(text);
  if (target) {
    finish();
    binary = { ...target, isDocs: !!docs, tests: new Map(), said: new Map(), depth: 0, output: '' };
  } else if (!binary && errors.length < 4000 && (errors || /^error\b/.test(text))) errors += `${text}\n`;
  const isCargos = !binary || target || /^error: /.test(text);
  if (!isQuiet || !CHATTER.test(text)) process[isCargos ? 'stderr' : 'stdout'].write(`${raw}\n`);
}

/** Reads libtest's output. What a test prints can come in the middle of it, a whole inner run included. */
function read(text) {
  const { tests, said } = binary;
  binary.output = `${binary.output}${text}\n`.slice(-1000);
  if (/^error: (doc)?test failed/.test(text) && binary.depth <= 1) binary.hasFailed = true;
  if (/(^|\.\.\. )running \d+ tests?$/.test(text)) {
    binary.hasHarness = true;
    binary.depth++;
  }
  if (text.startsWith('test result: ') && --binary.depth === 0) return settle();
  if (binary.depth !== 1) return;

  const [, quoted] = /^---- (.+) stdout ----$/.exec(text) ?? [];
  if (quoted) binary.quoting = quoted;
  else if (text === 'failures:' || text === 'successes:')
    Object.assign(binary, { list: text, quoting: undefined });
  else if (binary.quoting) said.set(binary.quoting, `${said.get(binary.quoting) ?? ''}${text}\n`);
  else if (binary.list === 'failures:' && text.startsWith('    ')) tests.set(text.trim(), 'fail');
  else if (!binary.list) {
    const [, name, result] =
      /\btest (\S+|\S+ - .*?\(line \d+\))(?: - [a-z ]+)? \.\.\. ?(ok$|FAILED$|ignored)?/.exec(text) ?? [];
    if (name) tests.set(name, { ok: 'pass', FAILED: 'fail', ignored: 'skip' }[result]);
  }
}

/** The run came to its end, so a test whose result was lost among its own output did not fail. */
function settle() {
  for (const [name, status] of binary.tests) binary.tests.set(name, status ?? 'pass');
  Object.assign(binary, { list: undefined, quoting: undefined });
}

function locate(name, { root, folder, isDocs }) {
  if (isDocs) {
    const [, file = '', item] = /^(.*?) - (.*?) ?\(line \d+\)/.exec(name) ?? [];
    // The path starts from the package or from the workspace, which is somewhere above it.
    const above = folder.split('/').map((_, at, parts) => parts.slice(0, parts.length - at).join('/'));
    const found = above.map((dir) => path.resolve(dir, file)).find(existsSync);
    return { file: found ?? root, titles: [item, 'doc test'].filter(Boolean) };
  }
  const modules = name.split('::').map((_, at, parts) => parts.slice(0, parts.length - 1 - at).join('/'));
  const files = modules.filter(Boolean).flatMap((module) => [`${module}.rs`, `${module}/mod.rs`]);
  const file = files.map((file) => path.join(path.dirname(root), file)).find(existsSync) ?? root;
  return { file, titles: [name] };
}

/** Puts the message of a panic before the place of it. */
function describe(said = '') {
  const [, before, place, rest] = /^(.*?)thread '[^\n]* panicked (at [^\n]*):\n(.*)/s.exec(said) ?? [];
  return place ? `${rest.replace(/^note: run with .*\n/m, '').trim()}\n${place}\n${before}` : said;
}

function finish() {
  if (!binary) return;
  const { tests, said, root, isDocs, depth, hasHarness, hasFailed, output } = binary;
  // In the order of their lines, since doc tests of one item are told apart by their place in the list.
  for (const name of [...tests.keys()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))) {
    const status = tests.get(name);
    record({
      ...locate(name, binary),
      ...(status ? { status, failure: describe(said.get(name)) } : UNFINISHED),
    });
  }
  const whole = { file: root, titles: isDocs ? ['doc tests'] : [], whole: true };
  if (depth > 0) record({ ...whole, status: 'fail', failure: `${UNFINISHED.failure}\n${output}` });
  else if (hasFailed && ![...tests.values()].includes('fail'))
    record({ ...whole, status: 'fail', failure: output });
  else if (!hasHarness) record({ ...whole, status: 'pass' });
}

function end() {
  finish();
  if (isBuilt || !errors || process.exitCode === 0) return;
  record({ file: process.cwd(), titles: ['cargo build'], status: 'fail', failure: errors, whole: true });
}

const at = args.findIndex(
  (arg, at) => !/^[-+]/.test(arg) && !/^(--color|--config|-Z|-C)$/.test(args[at - 1]),
);
if (!['test', 't'].includes(args[at]) || args.some((arg) => /^(--list|--help|-h)$/.test(arg))) relay(args);
else {
  const format = hasOwnFormat ? [] : ['--message-format=json-render-diagnostics'];
  const own = [...args.slice(0, at + 1), ...format, ...args.slice(at + 1)];
  relay(
    own.filter((arg) => !isQuietFlag(arg)),
    { line, end },
  );
}
