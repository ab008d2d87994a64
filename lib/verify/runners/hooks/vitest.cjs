// Listens to the calls that Vitest makes to its reporters.
const { UNFINISHED, claim, describe, harmless, isOutermost, record } = require('./records.cjs');

let watched;

const listen = harmless((vitest, event) => {
  if (event === 'onInit' && isOutermost()) {
    watched = vitest;
    claim();
  }
  // Versions 1 to 3 end with the first, and 3 and later with the second.
  if (vitest !== watched || !['onFinished', 'onTestRunEnd'].includes(event)) return;
  watched = undefined;
  for (const file of vitest.state.getFiles()) {
    const about = { file: file.filepath, titles: [file.projectName ?? ''] };
    visit(file, about, [], vitest.config.testNamePattern);
  }
  const [error] = vitest.state.getUnhandledErrors();
  if (error && !vitest.config.dangerouslyIgnoreUnhandledErrors)
    record({ titles: ['Errors outside any test'], status: 'fail', failure: describe(error), whole: true });
});

function visit(task, about, names, selected) {
  const { state, errors = [], retryCount } = task.result ?? {};
  const test = { ...about, titles: [...about.titles, ...names], failure: errors.map(describe).join('\n') };
  if (task.tasks) {
    if (state === 'fail' && errors.length > 0) record({ ...test, status: 'fail', whole: true });
    for (const child of task.tasks) visit(child, about, [...names, child.name], selected);
  } else if (state === 'fail') record({ ...test, status: 'fail' });
  else if (state === 'pass') record({ ...test, status: task.fails ? 'skip' : retryCount ? 'flaky' : 'pass' });
  else if (state === 'run') record({ ...test, ...UNFINISHED });
  else if ([state, task.mode].some((mode) => mode === 'skip' || mode === 'todo')) {
    if (!selected || names.join(' ').match(selected)) record({ ...test, status: 'skip' });
  }
}

module.exports = ({ prototype }) => {
  const { report } = prototype;
  prototype.report = function (...args) {
    listen(this, args[0]);
    return report.apply(this, args);
  };
};
