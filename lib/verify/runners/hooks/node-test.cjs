// Listens to the stream that node:test feeds its reporters. Naming one more reporter would replace the
// default one, and would make Node refuse a command that names its own without a destination.
const path = require('node:path');
const { Readable, Stream } = require('node:stream');
const { fileURLToPath } = require('node:url');
const { claim, describe, harmless, isOutermost, record } = require('./records.cjs');

const start = process.cwd();
/** The test that is being reported, after those around it. */
const open = [];
const printed = new Map();
let watched;

// `node --test` starts its files before it reports anything.
const isRunner = process.execArgv.includes('--test');
if (isRunner) claim();

const fullPath = (file) =>
  file && (file.startsWith('file:') ? fileURLToPath(file) : path.resolve(start, file));

const listen = harmless((type, data) => {
  if (type === 'test:start') open.splice(data.nesting, open.length, data);
  if (type === 'test:stderr') {
    const file = fullPath(data.file);
    printed.set(file, `${printed.get(file) ?? ''}${data.message.trimEnd()}\n`.slice(-20_000));
  }
  if (type === 'test:pass' || type === 'test:fail') finish(data, type === 'test:fail');
});

function finish({ name, nesting, skip, todo, expectFailure, details = {}, ...data }, hasFailed) {
  if (skip === 'test name does not match pattern') return;
  const around = open.slice(0, nesting);
  const file = fullPath((around[0] ?? data).file);
  const { error } = details;
  const isSkipped = [skip, todo, expectFailure].some((mark) => mark !== undefined && mark !== false);
  const status = hasFailed && !todo && todo !== '' ? 'fail' : isSkipped ? 'skip' : 'pass';
  if (nesting === 0 && path.resolve(start, name) === file) {
    if (error?.failureType === 'subtestsFailed') return;
    const text = printed.get(file) ?? describe(error);
    const failure = text?.slice(Math.max(0, text.search(/^\w*Error\b/m)));
    return record({ file, status, failure, whole: true });
  }
  const whole = details.type === 'suite';
  if (whole && (status === 'pass' || error?.failureType === 'subtestsFailed')) return;
  const titles = [...around.map((test) => test.name), name];
  record({ file, titles, status, failure: describe(error?.cause ?? error), whole });
}

Object.defineProperty(Readable.prototype, 'emit', {
  configurable: true,
  writable: true,
  value: function emit(...args) {
    if (!watched && this?.constructor?.name === 'TestsStream' && (isRunner || isOutermost())) {
      watched = this;
      claim();
    }
    if (watched && this === watched) listen(...args);
    return Stream.prototype.emit.apply(this, args);
  },
});
