// What every hook shares. They run in the project's Node, so they keep to old syntax and need no packages.
const { appendFileSync } = require('node:fs');
const { inspect } = require('node:util');

const { env } = process;
const PRELOAD = `--require "${__dirname}/preload.cjs"`;
const RUN = `${process.pid}-${process.hrtime.bigint()}`;
const UNFINISHED = { status: 'fail', failure: 'The process ended before this did.' };
let count = 0;

/** Writes at once, since the process may end at any moment. Returns an id, by which to replace the record. */
function record(test, id = `${RUN}-${count++}`) {
  const failure = test.failure?.slice(0, 4000);
  try {
    appendFileSync(`${__dirname}/../records`, `${JSON.stringify({ ...test, failure, id })}\n`);
  } catch {
    // A full disk must not change what the tests do.
  }
  return id;
}

/** Counts as failed until it is replaced or withdrawn. */
const begin = (test) => record({ ...test, ...UNFINISHED });
const withdraw = (id) => record({ status: 'absent' }, id);

/** False inside the tests of a runner that is being watched. */
const isOutermost = () => (env.NODE_OPTIONS ?? '').includes(__dirname);

/** Takes the hooks out of the environment, so that what tests start runs without. Returns the undoing. */
function claim() {
  const { NODE_OPTIONS, PYTHONPATH, PATH } = env;
  const without = (list = '') => list.split(':').filter((dir) => !dir.startsWith(`${__dirname}/`));
  setVariables({
    NODE_OPTIONS: NODE_OPTIONS?.replace(PRELOAD, '').trim(),
    PYTHONPATH: without(PYTHONPATH).join(':'),
    PATH: without(PATH).join(':'),
  });
  return () => setVariables({ NODE_OPTIONS, PYTHONPATH, PATH });
}

function setVariables(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value) env[name] = value;
    else delete env[name];
  }
}

/** What an assertion compared, unless its message says. A message of the test's own does not, and Chai cuts values short. */
function valuesOf({ message, actual, expected, diff, generatedMessage }) {
  if (generatedMessage || actual === expected) return [];
  const isSaid = (value) => message.includes(typeof value === 'string' ? value : inspect(value));
  if (/^\+ actual/m.test(message) || (/expected/i.test(message) && isSaid(actual) && isSaid(expected)))
    return [];
  if (typeof diff === 'string') return [diff];
  if ([actual, expected].some((value) => typeof value !== 'object'))
    return [`Expected: ${inspect(expected)}`, `Received: ${inspect(actual)}`];
  const { AssertionError } = require('node:assert');
  return new AssertionError({ actual, expected, operator: 'deepStrictEqual' }).message.split('\n').slice(1);
}

/** An error's message, the values that it is about, then its stack. */
function describe(error) {
  if (typeof error?.message !== 'string') return typeof error === 'string' ? error : JSON.stringify(error);
  const frames = String(error.stack).match(/^ +at .*/gm) ?? [];
  return [
    error.message,
    ...valuesOf(error),
    ...frames.filter((frame) => !/node:|node_modules/.test(frame)),
  ].join('\n');
}

/** A fault in a hook, as with a version that it does not know, must not change what the tests do. */
const harmless =
  (listener) =>
  (...args) => {
    try {
      listener(...args);
    } catch (error) {
      process.stderr.write(`Headcount could not record a test: ${error.message}\n`);
    }
  };

module.exports = {
  UNFINISHED,
  begin,
  claim,
  describe,
  harmless,
  isOutermost,
  record,
  setVariables,
  withdraw,
};
