// A Jest reporter. It joins the configuration once that is read, since `--reporters` replaces the project's.
const { begin, claim, harmless, isOutermost, record, withdraw } = require('./records.cjs');

const message = (text) => text.replace(/^\s*● Test suite failed to run\s*/, '');

module.exports = class Reporter {
  constructor({ testNamePattern }) {
    const selected = new RegExp(testNamePattern ?? '', 'i');
    const running = new Map();
    const project = ({ context }) => context.config.displayName?.name ?? '';
    const key = (test) => `${test.context.config.id ?? test.context.config.name} ${test.path}`;
    const release = claim();

    this.onRunComplete = () => release();
    this.onTestStart = harmless((test) => {
      running.set(key(test), begin({ file: test.path, titles: [project(test)], whole: true }));
    });
    this.onTestResult = harmless((test, { testResults, testExecError, failureMessage }) => {
      const file = test.path;
      withdraw(running.get(key(test)));
      for (const result of testResults) {
        if (result.status === 'pending' && !selected.test(result.fullName)) continue;
        const titles = [project(test), ...result.ancestorTitles, result.title];
        record({ file, titles, status: statusOf(result), failure: result.failureMessages.join('\n') });
      }
      if (!testExecError) return;
      const failure = message(testExecError.message || failureMessage || '');
      record({ file, titles: [project(test)], status: 'fail', failure, whole: true });
    });
  }

  getLastError() {}

  static attach(config) {
    const { readConfigs } = config.exports;
    const joined = async (...args) => {
      const read = await readConfigs(...args);
      if (!isOutermost()) return read;
      const reporters = [...(read.globalConfig.reporters ?? [['default', {}]]), [__filename, {}]];
      return { ...read, globalConfig: Object.freeze({ ...read.globalConfig, reporters }) };
    };
    const all = Object.getOwnPropertyDescriptors(config.exports);
    config.exports = Object.defineProperties(
      {},
      { ...all, readConfigs: { value: joined, enumerable: true } },
    );
  }
};

function statusOf({ status, invocations, failing }) {
  if (status === 'failed') return 'fail';
  if (status !== 'passed' || failing) return 'skip';
  return invocations > 1 ? 'flaky' : 'pass';
}
