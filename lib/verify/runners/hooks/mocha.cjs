// Listens to the events that Mocha gives its reporter, since it takes only one.
const { begin, claim, describe, harmless, isOutermost, record, withdraw } = require('./records.cjs');

/** The run that is being watched. */
let run;

function watch(mocha) {
  if (!isOutermost()) return;
  const own = { suite: mocha.suite, release: claim() };
  run = own;
  mocha.suite.on('pre-require', (_, file) => {
    // Mocha also announces no file at all, to set up `describe` and `it`.
    if (file) own.loading = { file, id: begin({ file, whole: true }) };
  });
  mocha.suite.on('post-require', () => {
    if (own.loading) withdraw(own.loading.id);
    own.loading = undefined;
  });
}

function failedToLoad(mocha, error) {
  if (run?.suite !== mocha.suite || !run.loading) return;
  const { file, id } = run.loading;
  record({ file, status: 'fail', failure: describe(error), whole: true }, id);
}

const about = (test) => ({
  file: test.file ?? test.parent?.file,
  titles: test.titlePath(),
  whole: test.type === 'hook',
});

const listen = harmless((event, test, error) => {
  if (event === 'end') {
    run.release();
    run = undefined;
  }
  // A test that is tried again begins again.
  if (event === 'test') run.current = run.current ?? begin(about(test));
  if (!['pass', 'fail', 'pending'].includes(event)) return;
  const passed = event === 'pass' && test.currentRetry() > 0 ? 'flaky' : 'pass';
  const status = { pass: passed, fail: 'fail', pending: 'skip' }[event];
  // A test can fail after it has passed, as by calling `done` twice.
  const id = test === run.last?.test ? run.last.id : run.current;
  run.last = { test, id: record({ ...about(test), status, failure: describe(error) }, id) };
  run.current = undefined;
});

exports.attach = ({ exports: Mocha }) => {
  for (const name of ['loadFiles', 'loadFilesAsync', 'run']) {
    const original = Mocha.prototype[name];
    if (!original) continue;
    Mocha.prototype[name] = function (...args) {
      watch(this);
      const rethrow = (error) => {
        failedToLoad(this, error);
        throw error;
      };
      try {
        const result = original.apply(this, args);
        return result instanceof Promise ? result.catch(rethrow) : result;
      } catch (error) {
        rethrow(error);
      }
    };
  }
  const { emit } = Mocha.Runner.prototype;
  Mocha.Runner.prototype.emit = function (...args) {
    if (run && args[0] === 'start' && this.suite === run.suite) run.runner = this;
    if (run && this === run.runner) listen(...args);
    return emit.apply(this, args);
  };
};
